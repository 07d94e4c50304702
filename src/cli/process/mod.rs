//! Runs a process within limits of time and output, and leaves none of its children behind.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::signals;
use crate::verbs::verify::{End, Job};

/// The most bytes that a program may print in one run.
const MOST_OUTPUT: usize = 1 << 20;
/// A program that has printed nothing for this long is taken to be waiting.
const QUIET: Duration = Duration::from_millis(500);
/// How long output is still read after the end, if a process that got away holds the pipe open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

/// The process groups that are running.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

#[derive(Default)]
pub(super) struct Captured {
    pub(super) out: Vec<u8>,
    pub(super) errors: Vec<u8>,
}

enum Event {
    Out(Vec<u8>),
    Errors(Vec<u8>),
    Exited(Option<i32>),
}

/// Kills a process group when it is dropped.
struct Group(u32);

impl Drop for Group {
    fn drop(&mut self) {
        kill_group(self.0);
        if let Ok(mut groups) = GROUPS.lock() {
            groups.retain(|&group| group != self.0);
        }
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

fn kill_all() {
    if let Ok(groups) = GROUPS.lock() {
        for &group in groups.iter() {
            kill_group(group);
        }
        // The lock stays held, so that nothing more is started before the process ends.
        std::mem::forget(groups);
    }
}

/// Runs `command`, and types `input` as the job says.
pub(super) fn run(mut command: Command, input: &str, job: &Job) -> io::Result<(Captured, End)> {
    signals::before_dying(kill_all);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut groups = GROUPS.lock().map_err(|_| io::ErrorKind::Interrupted)?;
    let mut child = command.spawn()?;
    groups.push(child.id());
    drop(groups);
    let group = Group(child.id());

    let (sender, events) = sync_channel(16);
    forward(child.stdout.take(), Event::Out, sender.clone())?;
    forward(child.stderr.take(), Event::Errors, sender.clone())?;
    let mut typist =
        Typist { pipe: child.stdin.take(), lines: input.split_inclusive('\n').collect(), typed: 0 };
    thread::Builder::new().spawn(move || {
        sender.send(Event::Exited(child.wait().ok().and_then(|status| status.code())))
    })?;

    let mut captured = Captured::default();
    let end = watch(&events, &mut captured, &mut typist, job);
    drop(group);
    let deadline = Instant::now() + LAST_OUTPUT;
    while !captured.is_full()
        && let Ok(event) = events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
    {
        captured.add(event);
    }
    Ok((captured, end))
}

fn watch(events: &Receiver<Event>, captured: &mut Captured, typist: &mut Typist, job: &Job) -> End {
    let deadline = Instant::now().checked_add(job.timeout);
    let mut is_quiet = false;
    loop {
        let out = || String::from_utf8_lossy(&captured.out);
        match job.prompt {
            None => typist.type_up_to(usize::MAX),
            Some("") => {}
            Some(prompt) => typist.type_up_to(
                out()
                    .matches(prompt)
                    .count()
                    .max(typist.typed + usize::from(is_quiet && !captured.out.is_empty())),
            ),
        }
        let time_left =
            deadline.map_or(QUIET, |deadline| deadline.saturating_duration_since(Instant::now()));
        let has_typed_all = typist.pipe.is_none() || job.prompt == Some("");
        if (is_quiet || time_left.is_zero())
            && has_typed_all
            && !captured.out.is_empty()
            && (job.is_enough)(&out())
        {
            return End::Lingered;
        }
        if time_left.is_zero() {
            return End::TimedOut;
        }
        let event = events.recv_timeout(time_left.min(QUIET));
        is_quiet = event.is_err();
        match event {
            Ok(Event::Exited(status)) => return End::Exited(status),
            Ok(event) => captured.add(event),
            Err(_) => {}
        }
        if captured.is_full() {
            return End::Flooded;
        }
    }
}

impl Captured {
    fn add(&mut self, event: Event) {
        match event {
            Event::Out(bytes) => self.out.extend(bytes),
            Event::Errors(bytes) => self.errors.extend(bytes),
            Event::Exited(_) => {}
        }
    }

    fn is_full(&self) -> bool {
        self.out.len() + self.errors.len() > MOST_OUTPUT
    }
}

/// Types a program's input. That is far less than a pipe holds, so it never waits.
struct Typist<'a> {
    pipe: Option<ChildStdin>,
    lines: Vec<&'a str>,
    typed: usize,
}

impl Typist<'_> {
    /// Closes the input after its last line.
    fn type_up_to(&mut self, lines: usize) {
        let lines = lines.clamp(self.typed, self.lines.len());
        if let Some(pipe) = &mut self.pipe {
            // A program need not read its input.
            let _ = pipe.write_all(self.lines[self.typed..lines].concat().as_bytes());
        }
        self.typed = lines;
        if lines == self.lines.len() {
            self.pipe = None;
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(event(buffer[..length].to_vec())).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}
