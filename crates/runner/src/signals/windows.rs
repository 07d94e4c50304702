//! Requests to stop on Windows, which are the console's Ctrl-C and Ctrl-Break.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use clearway_core::base::parallel::lock;

use super::{Requests, prepare_to_die};

/// The status of a program that Ctrl-C has ended.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// The flag of a command that ends by itself when it is told to.
static CAUGHT: Mutex<Option<Arc<AtomicBool>>> = Mutex::new(None);

pub(super) fn catch(_: Requests, flag: &Arc<AtomicBool>) {
    *lock(&CAUGHT) = Some(Arc::clone(flag));
    watch();
}

pub(super) fn watch() {
    // Only the first call sets it.
    let _ = ctrlc::set_handler(|| {
        let is_left_to_the_command =
            lock(&CAUGHT).as_ref().is_some_and(|flag| !flag.swap(true, Ordering::SeqCst));
        if !is_left_to_the_command {
            prepare_to_die();
            std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
        }
    });
}
