//! Tells when a command has run out of time, or has passed another limit.

use std::time::{Duration, Instant};

use super::group::Group;
use super::meter::Meter;
use super::usage::Processes;
use crate::program::{Clock, End};

/// How often its use is measured. It can fill some tens of MB in this time, and so overshoot.
const INTERVAL: Duration = Duration::from_millis(20);
/// Where time is CPU time, the clock allows so many times as much, and a little more.
const PATIENCE: u32 = 5;
const GRACE_ON_THE_CLOCK: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stall {
    Asleep,
    /// It was ready to run, and the machine did not let it.
    Starved,
}

pub(super) struct Timekeeper {
    timeout: Duration,
    clock: Clock,
    began: Instant,
    next: Instant,
    /// How many more times it was seen awake than asleep, since it would have run out of time.
    wakefulness: i64,
}

impl Timekeeper {
    pub(super) fn start(timeout: Duration, clock: Clock) -> Self {
        let began = Instant::now();
        Self { timeout, clock, began, next: began + INTERVAL, wakefulness: 0 }
    }

    /// Why the command must be stopped now, if it must.
    pub(super) fn end(
        &mut self,
        group: &Group,
        mut meter: Option<&mut Meter>,
    ) -> Option<(End, Option<Stall>)> {
        let (elapsed, timeout) = (self.began.elapsed(), self.timeout);
        let has_cpu_clock = self.clock == Clock::Cpu && cfg!(target_os = "linux");
        if !has_cpu_clock && elapsed >= timeout {
            return Some((End::TimedOut, Some(Stall::Asleep)));
        }
        if has_cpu_clock
            && elapsed >= timeout.saturating_mul(PATIENCE).saturating_add(GRACE_ON_THE_CLOCK)
        {
            return Some((
                End::TimedOut,
                Some(if self.wakefulness < 0 { Stall::Asleep } else { Stall::Starved }),
            ));
        }
        if Instant::now() < self.next {
            return None;
        }
        self.next = Instant::now() + INTERVAL;
        let processes = match &mut meter {
            Some(meter) => meter.processes()?,
            // To find them takes a look at every process of the machine, so short runs are spared that.
            None if has_cpu_clock && elapsed >= timeout / 8 => Processes::of_group(group.id())?,
            None => return None,
        };
        if has_cpu_clock && processes.cpu_time() >= timeout {
            return Some((End::TimedOut, None));
        }
        if has_cpu_clock && elapsed >= timeout {
            self.wakefulness += if processes.are_awake() { 1 } else { -1 };
        }
        Some((End::Exceeded(meter?.excess(&processes)?), None))
    }
}
