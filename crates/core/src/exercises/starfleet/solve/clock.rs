//! Time, from one volley to the next.

/// Twice the step of the last volley, less one while that step still has its move to make.
///
/// A lower clock can do all that a higher one can, at least as early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clock(u8);

impl Clock {
    pub(super) fn after_steps(steps: u8) -> Self {
        Self(2 * steps)
    }

    pub(super) fn half_steps(self) -> usize {
        self.0.into()
    }

    /// The step of the last volley.
    pub(super) fn step(self) -> u32 {
        u32::from(self.0).div_ceil(2)
    }

    /// The steps whose move is spent or lost.
    pub(super) fn moves_gone(self) -> u32 {
        u32::from(self.0) / 2
    }

    /// The clock after flying `km` and firing as early as can be.
    pub(super) fn after_volley(self, km: u32) -> Self {
        let arrival = self.moves_gone().saturating_add(km);
        let time =
            if arrival <= self.step() { 2 * self.step() + 1 } else { arrival.saturating_mul(2) };
        Self(time.min(u8::MAX.into()) as u8)
    }

    /// A clock that is no later than that of a ship which has flown `km`, and not yet fired.
    pub(super) fn after_flight(self, km: u32) -> Self {
        if km == 0 {
            return self;
        }
        let steps_over = (self.moves_gone() + km - 1).max(self.step());
        Self((2 * steps_over).min(u8::MAX.into()) as u8)
    }

    /// Whether a ship `km` away can do all that one with the clock `other` can, as early.
    pub(super) fn leads(self, other: Self, km: u32) -> bool {
        u32::from(self.0) + 2 * km <= u32::from(other.0)
    }
}
