//! A process with all its children, none of which outlives the command.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clearway_core::base::parallel::lock;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::signals;

/// How long a program has to end once it is asked to. A container's client passes the request on.
pub(super) const GRACE: Duration = Duration::from_secs(2);

/// With this, Ctrl-C reaches only Clearway, and cannot pass for a crash of the program.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

type Child = Arc<Mutex<Box<dyn ChildWrapper>>>;

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Whatever is left of it is killed when it is dropped.
pub(super) struct Group(Child);

impl Group {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        signals::before_dying(stop_all);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command
            .wrap(process_wrap::std::CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(process_wrap::std::JobObject)
            // The job then ends with this process, even if its window is closed.
            .wrap(process_wrap::std::KillOnDrop);
        // Under the lock, so that a signal finds the process either listed or not yet started.
        let mut running = lock(&RUNNING);
        let child = Arc::new(Mutex::new(command.spawn()?));
        running.push(Arc::clone(&child));
        Ok(Self(child))
    }

    pub(super) fn id(&self) -> u32 {
        lock(&self.0).id()
    }

    /// The first process's status, if that has ended.
    pub(super) fn status(&self) -> Option<ExitStatus> {
        lock(&self.0).try_wait().ok().flatten()
    }

    pub(super) fn ask_to_stop(&self) {
        ask_to_stop(&self.0);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = lock(&self.0).kill();
        lock(&RUNNING).retain(|child| !Arc::ptr_eq(child, &self.0));
    }
}

/// Windows has no such request.
fn ask_to_stop(child: &Child) {
    #[cfg(unix)]
    let _ = lock(child).signal(signal_hook::consts::SIGTERM);
    #[cfg(not(unix))]
    let _ = lock(child).start_kill();
}

fn stop_all() {
    let running = lock(&RUNNING);
    running.iter().for_each(ask_to_stop);
    let deadline = Instant::now() + GRACE;
    while Instant::now() < deadline
        && running.iter().any(|it| matches!(lock(it).try_wait(), Ok(None)))
    {
        std::thread::sleep(Duration::from_millis(5));
    }
    for child in running.iter() {
        let _ = lock(child).start_kill();
    }
    // The lock stays held, so that nothing more is started before the process ends.
    std::mem::forget(running);
}
