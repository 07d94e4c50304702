//! What happens when the command is told to stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

#[cfg(unix)]
use signal_hook::consts::SIGHUP;
pub(super) use signal_hook::consts::SIGINT;
use signal_hook::consts::SIGTERM;

/// The signals that ask a program to end.
#[cfg(unix)]
pub(super) const ENDING: &[c_int] = &[SIGINT, SIGTERM, SIGHUP];
#[cfg(not(unix))]
pub(super) const ENDING: &[c_int] = &[SIGINT, SIGTERM];

static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());
/// Whether the command ends by itself when it is told to.
static ARE_CAUGHT: AtomicBool = AtomicBool::new(false);
static IS_DYING: AtomicBool = AtomicBool::new(false);

/// Whether a signal is ending the process, so that the programs that it runs are being killed.
pub(super) fn is_dying() -> bool {
    IS_DYING.load(Ordering::SeqCst)
}

/// A flag that any of `signals` sets, instead of ending the process. A second signal does end it,
/// and so does the first if it cannot be caught.
pub(super) fn catch(signals: &[c_int]) -> Arc<AtomicBool> {
    ARE_CAUGHT.store(true, Ordering::Relaxed);
    let flag = Arc::new(AtomicBool::new(false));
    for &signal in signals {
        // A closing terminal and its shell each send SIGHUP, so a second one is no sign of impatience.
        if signal == SIGINT || signal == SIGTERM {
            let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&flag));
        }
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
}

/// Has `clean_up` called if a signal ends the process. The one added last is called first.
pub(super) fn before_dying(clean_up: fn()) {
    let Ok(mut clean_ups) = CLEAN_UPS.lock() else { return };
    if clean_ups.is_empty() {
        watch();
    }
    if !clean_ups.iter().any(|&known| std::ptr::fn_addr_eq(known, clean_up)) {
        clean_ups.push(clean_up);
    }
}

#[cfg(unix)]
fn watch() {
    let wanted = ENDING.iter().filter(|&&signal| signal != SIGHUP || !may_ignore_hangups());
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever().filter(|_| !ARE_CAUGHT.load(Ordering::Relaxed)) {
            IS_DYING.store(true, Ordering::SeqCst);
            let clean_ups = CLEAN_UPS.lock().map(|clean_ups| clean_ups.clone()).unwrap_or_default();
            for clean_up in clean_ups.iter().rev() {
                clean_up();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Whether `nohup` may have started the command. Linux lists the signals that are ignored. Elsewhere
/// the sign is that `nohup` leaves no terminal on standard error.
#[cfg(unix)]
fn may_ignore_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or(!std::io::IsTerminal::is_terminal(&std::io::stderr()), |mask| {
        mask >> (SIGHUP - 1) & 1 == 1
    })
}

#[cfg(not(unix))]
fn watch() {}
