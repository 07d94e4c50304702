//! Requests to stop on Linux and macOS, which are signals.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{Requests, prepare_to_die};

const ENDING: &[c_int] = &[SIGINT, SIGTERM, SIGHUP];

/// Whether the command ends by itself when it is told to.
static ARE_CAUGHT: AtomicBool = AtomicBool::new(false);

pub(super) fn catch(requests: Requests, flag: &Arc<AtomicBool>) {
    ARE_CAUGHT.store(true, Ordering::Relaxed);
    let signals = match requests {
        Requests::CtrlC => &[SIGINT],
        Requests::All => ENDING,
    };
    for &signal in signals {
        // A closing terminal and its shell each send SIGHUP, so a second one is no sign of impatience.
        if signal != SIGHUP {
            let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(flag));
        }
        let _ = signal_hook::flag::register(signal, Arc::clone(flag));
    }
}

pub(super) fn watch() {
    let wanted = ENDING.iter().filter(|&&signal| signal != SIGHUP || !may_ignore_hangups());
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever().filter(|_| !ARE_CAUGHT.load(Ordering::Relaxed)) {
            prepare_to_die();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Whether `nohup` may have started the command. Linux lists the signals that are ignored. Elsewhere
/// the sign is that `nohup` leaves no terminal on standard error.
fn may_ignore_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or(!std::io::IsTerminal::is_terminal(&std::io::stderr()), |mask| {
        mask >> (SIGHUP - 1) & 1 == 1
    })
}
