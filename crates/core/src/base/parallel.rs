//! Work on every core.
//!
//! Each use of a parallel iterator compiles rayon's machinery afresh. These share one copy.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// What `work` makes of each item, in order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_indices(items.len(), |index| work(&items[index]))
}

/// What `work` makes of each number below `count`, in order.
pub(crate) fn map_indices<R: Send>(count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let slots: Vec<Mutex<Option<R>>> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_index(count, &|index| {
        let result = work(index);
        *lock(&slots[index]) = Some(result);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
}

/// Stops starting on further items once one has failed, and gives the first failure.
pub fn try_map<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let first_failed = AtomicUsize::new(usize::MAX);
    let attempt = |index: usize| {
        let result = (index < first_failed.load(Ordering::Relaxed)).then(|| work(&items[index]));
        if matches!(result, Some(Err(_))) {
            first_failed.fetch_min(index, Ordering::Relaxed);
        }
        result
    };
    map_indices(items.len(), attempt).into_iter().flatten().collect()
}

#[inline(never)]
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

/// A panic on another thread is passed on when that is joined, so its lock may still be taken.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
