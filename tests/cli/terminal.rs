//! Runs a shell command in a real pseudo-terminal, and reads its screen.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, TestDir};

/// Long enough for the busiest machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// Starts `clearway ARGUMENTS` at 80 x `rows`. The arguments may redirect, as in a shell.
    pub fn start(dir: &TestDir, rows: u16, environment: &str, arguments: &str) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args([
            "-c",
            &format!("exec env -u NO_COLOR TERM=xterm-256color {environment} \"$0\" {arguments}"),
            BINARY,
        ]);
        command.cwd(dir.path(""));
        let child = pair.slave.spawn_command(command).unwrap();
        let output = forward(pair.master.try_clone_reader().unwrap());
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            child,
            master: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), 80.try_into().unwrap(), 0),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) {
        let process = self.child.process_id().unwrap();
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {process}")])
                .status()
                .unwrap()
                .success()
        );
    }

    /// The terminal's modes, such as whether it echoes.
    pub fn modes(&self) -> String {
        format!("{:?}", self.master.get_termios().unwrap().local_flags)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contains(text))
    }

    /// Reads more output. Returns `false` at its end.
    #[track_caller]
    fn read(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => self.parser.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("stuck at:\n{}", self.screen().contents()),
        }
        true
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) -> &mut Self {
        while !is_ready(&self.screen().contents()) {
            assert!(self.read(), "ended early at:\n{}", self.screen().contents());
        }
        self
    }

    /// Waits for the program to end, and gives its status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        while self.read() {}
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

/// Passes on all that a pseudo-terminal gives, from a thread of its own.
fn forward(mut reader: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, output) = channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        // If the program exits during a read, Linux may report the end while its last bytes are
        // still on their way. A read that starts after the exit waits for them.
        for _ in 0..2 {
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        }
    });
    output
}

#[test]
fn output_that_arrives_after_an_early_end_is_read() {
    struct Reads(std::array::IntoIter<&'static str, 3>);
    impl Read for Reads {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.next().unwrap_or_default().as_bytes().read(buffer)
        }
    }
    let output = forward(Reads(["first ", "", "last"].into_iter()));
    assert_eq!(output.iter().flatten().collect::<Vec<u8>>(), b"first last");
}

#[test]
fn colour_shows_at_a_terminal_unless_no_color_is_set() {
    let dir = TestDir::new();
    let runs = [
        "starfleet starfleet/example-4.field starfleet/example-4.script",
        "turtle turtle/classic.json turtle/classic.actions",
        "bulldozer bulldozer/standard.map bulldozer/standard.commands",
    ];
    for arguments in runs {
        for (environment, is_coloured) in [("", true), ("NO_COLOR=1", false)] {
            let mut terminal = Terminal::start(&dir, 60, environment, arguments);
            assert_eq!(terminal.finish(), 0);
            let cells: Vec<_> = (0..60 * 80)
                .filter_map(|index| terminal.screen().cell(index / 80, index % 80))
                .collect();
            assert_eq!(
                cells.iter().any(|cell| cell.inverse()),
                is_coloured,
                "the vehicle in {arguments}"
            );
            assert_eq!(
                cells.iter().any(|cell| cell.fgcolor() == vt100::Color::Idx(1)),
                is_coloured,
                "a hazard in {arguments}"
            );
        }
    }
}
