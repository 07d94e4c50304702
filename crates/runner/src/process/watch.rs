//! Runs one command, within limits of time and output.

use std::io::{self, PipeWriter, Read};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::group::{GRACE, Group};
use super::meter::Meter;
use super::stdin::StdinFeeder;
use super::timekeeper::{Stall, Timekeeper};
use crate::program::{Clock, EarlyStop, End, Typing};

/// The most bytes that a program may print in one run.
const MOST_OUTPUT: usize = 1 << 20;
/// How often the program is looked at while it prints nothing. Closed pipes show its end sooner.
const TICK: Duration = Duration::from_millis(10);
/// The same, once its end is near.
const SHORT_TICK: Duration = Duration::from_micros(100);
/// How long output is still read after the end, if a process that got away holds the pipe open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

/// What is typed to a command, and when it is stopped.
pub(super) struct Watch<'a> {
    pub(super) input: &'a str,
    pub(super) typing: Typing<'a>,
    pub(super) timeout: Duration,
    pub(super) clock: Clock,
    pub(super) early_stop: Option<EarlyStop<'a>>,
}

impl Watch<'_> {
    pub(super) fn without_input(timeout: Duration) -> Self {
        Self { input: "", typing: Typing::AtOnce, timeout, clock: Clock::Wall, early_stop: None }
    }
}

#[derive(Default)]
pub(super) struct Captured {
    pub(super) out: Vec<u8>,
    pub(super) errors: Vec<u8>,
    /// If the clock ran out while it had CPU time left, what it was mostly doing.
    pub(super) stall: Option<Stall>,
}

enum Printed {
    Out(Vec<u8>),
    Errors(Vec<u8>),
}

pub(super) fn run(
    mut command: Command,
    watch: &Watch,
    meter: Option<&mut Meter>,
) -> io::Result<(Captured, End)> {
    let (sender, printed) = sync_channel(16);
    let (mut feeder, stdin) = StdinFeeder::new(watch.input, watch.typing)?;
    command
        .stdin(stdin)
        .stdout(forward(Printed::Out, sender.clone())?)
        .stderr(forward(Printed::Errors, sender)?);
    let group = Group::spawn(command)?;

    let mut captured = Captured::default();
    let end = wait_for_end(&group, &printed, &mut captured, &mut feeder, watch, meter);
    group.ask_to_stop();
    // The pipes close once the last of its processes has ended.
    let has_ended = matches!(end, End::Exited(_));
    let deadline = Instant::now() + if has_ended { LAST_OUTPUT } else { GRACE };
    while let Some(wait) = deadline.checked_duration_since(Instant::now())
        && let Ok(more) = printed.recv_timeout(wait)
    {
        // What a program says as it is stopped is no answer.
        if has_ended && !captured.is_full() {
            captured.add(more);
        }
    }
    Ok((captured, end))
}

fn wait_for_end(
    group: &Group,
    printed: &Receiver<Printed>,
    captured: &mut Captured,
    feeder: &mut StdinFeeder,
    watch: &Watch,
    mut meter: Option<&mut Meter>,
) -> End {
    let (mut last_heard, mut pause) = (Instant::now(), SHORT_TICK);
    let mut timekeeper = Timekeeper::start(watch.timeout, watch.clock);
    loop {
        feeder.go_on(&captured.out);
        match printed.recv_timeout(TICK) {
            Ok(more) => {
                captured.add(more);
                last_heard = Instant::now();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if group.status().is_none() => {
                thread::sleep(pause);
                pause = TICK.min(2 * pause);
            }
            Err(RecvTimeoutError::Disconnected) => {}
        }
        let has_answered = |EarlyStop { farewell, quiet }| {
            let has_left = farewell.is_some_and(|farewell| {
                captured.out.trim_ascii_end().ends_with(farewell.as_bytes())
            });
            feeder.is_done()
                && !captured.out.is_empty()
                && (has_left || last_heard.elapsed() >= quiet)
        };
        if captured.is_full() {
            return End::Flooded;
        } else if let Some(status) = group.status() {
            return End::Exited(status.code());
        } else if feeder.is_at_prompt() || watch.early_stop.is_some_and(has_answered) {
            return End::StoppedEarly;
        } else if let Some((end, stall)) = timekeeper.end(group, meter.as_deref_mut()) {
            captured.stall = stall;
            return end;
        }
    }
}

impl Captured {
    fn add(&mut self, printed: Printed) {
        match printed {
            Printed::Out(bytes) => self.out.extend(bytes),
            Printed::Errors(bytes) => self.errors.extend(bytes),
        }
    }

    fn is_full(&self) -> bool {
        self.out.len() + self.errors.len() > MOST_OUTPUT
    }
}

/// A pipe whose bytes are sent on as they come.
fn forward(wrap: fn(Vec<u8>) -> Printed, sender: SyncSender<Printed>) -> io::Result<PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && sender.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(writer)
}
