//! What happens when the command is told to stop.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());
static IS_DYING: AtomicBool = AtomicBool::new(false);

/// The requests to stop that a command answers itself.
#[derive(Clone, Copy)]
pub enum Requests {
    CtrlC,
    All,
}

/// Whether a signal is ending the process, so that the programs that it runs are being killed.
pub fn is_dying() -> bool {
    IS_DYING.load(Ordering::SeqCst)
}

/// A flag that any of `requests` sets, instead of ending the process. A second one does end it,
/// and so does the first if it cannot be caught.
pub fn catch(requests: Requests) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    system::catch(requests, &flag);
    flag
}

/// Has `clean_up` called if a signal ends the process. The one added last is called first.
pub fn before_dying(clean_up: fn()) {
    let Ok(mut clean_ups) = CLEAN_UPS.lock() else { return };
    if clean_ups.is_empty() {
        system::watch();
    }
    if !clean_ups.iter().any(|&known| std::ptr::fn_addr_eq(known, clean_up)) {
        clean_ups.push(clean_up);
    }
}

fn prepare_to_die() {
    IS_DYING.store(true, Ordering::SeqCst);
    let clean_ups = CLEAN_UPS.lock().map(|clean_ups| clean_ups.clone()).unwrap_or_default();
    for clean_up in clean_ups.iter().rev() {
        clean_up();
    }
}
