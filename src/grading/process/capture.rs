//! Feeds a program its input, and collects its output, its errors and its exit status.
//!
//! Each of these has a thread, so that the program never waits for Petri and Petri never waits for the program.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::platform::Child;
use super::{KIB, Limits};

/// The times at which the first and the last piece of some output arrived.
#[derive(Clone, Copy)]
pub struct Arrivals {
    pub first: Instant,
    pub last: Instant,
}

/// What has been collected so far.
#[derive(Default)]
pub struct Captured {
    output: Vec<u8>,
    errors: VecDeque<u8>,
    closed_streams: usize,
    /// When the output that has not been looked at arrived, if there is any.
    pub unseen: Option<Arrivals>,
    pub has_overflowed: bool,
    pub exit: Option<io::Result<ExitStatus>>,
    has_exited: bool,
}

impl Captured {
    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    pub fn errors(&self) -> String {
        String::from_utf8_lossy(&Vec::from(self.errors.clone())).into_owned()
    }

    /// Returns whether the program has gone, and both its output and its errors have been read to the end.
    pub fn is_complete(&self) -> bool {
        self.has_exited && self.closed_streams == 2
    }

    /// Adds as much of `bytes` as fits in `limit`. Returns whether the watcher should be woken.
    fn add_output(&mut self, bytes: &[u8], limit: usize) -> bool {
        let room = limit - self.output.len();
        self.output.extend(&bytes[..bytes.len().min(room)]);
        self.has_overflowed |= bytes.len() > room;
        let last = Instant::now();
        let first = self.unseen.map_or(last, |unseen| unseen.first);
        self.unseen.replace(Arrivals { first, last }).is_none() || self.has_overflowed
    }

    fn add_errors(&mut self, bytes: &[u8], limit: usize) {
        self.errors.extend(bytes);
        self.errors.drain(..self.errors.len().saturating_sub(limit));
    }
}

#[derive(Default)]
pub struct Capture {
    captured: Mutex<Captured>,
    changed: Condvar,
}

impl Capture {
    pub fn start(mut child: Child, output: File, input: &str, limits: Limits) -> io::Result<Arc<Self>> {
        let capture = Arc::new(Self::default());
        let (mut stdin, stderr) = child.stdin.take().zip(child.stderr.take()).ok_or(ErrorKind::BrokenPipe)?;
        // Closing a terminal hangs up on its program, so a copy stays open until the program has gone.
        let kept_open = output.try_clone()?;
        let shared = Arc::clone(&capture);
        spawn(move || {
            let exit = child.wait();
            drop(kept_open);
            let mut captured = shared.lock();
            captured.exit = Some(exit);
            captured.has_exited = true;
            shared.changed.notify_one();
        })?;
        // A program need not read its input. Rust ignores SIGPIPE, so the write then merely fails.
        let input = input.to_owned();
        spawn(move || drop(stdin.write_all(input.as_bytes())))?;
        capture.collect(output, move |captured, bytes| captured.add_output(bytes, limits.output_bytes))?;
        capture.collect(stderr, move |captured, bytes| {
            captured.add_errors(bytes, limits.error_bytes);
            false
        })?;
        Ok(capture)
    }

    pub fn lock(&self) -> MutexGuard<'_, Captured> {
        self.captured.lock()
    }

    /// Gives up the lock until there is news, or at most for `time`.
    pub fn wait(&self, mut captured: MutexGuard<'_, Captured>, time: Duration) {
        self.changed.wait_for(&mut captured, time);
    }

    /// Starts a thread that passes each piece of `stream` to `add`, which returns whether to wake the watcher.
    fn collect(
        self: &Arc<Self>,
        mut stream: impl Read + Send + 'static,
        add: impl Fn(&mut Captured, &[u8]) -> bool + Send + 'static,
    ) -> io::Result<()> {
        // The thread must not go on reading for a run that is over, if a process has escaped with the stream.
        let capture = Arc::downgrade(self);
        spawn(move || {
            let mut buffer = [0; 16 * KIB];
            loop {
                let length = match stream.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    // Linux reports the end of a pseudo-terminal's output as an error.
                    result => result.unwrap_or(0),
                };
                let Some(capture) = capture.upgrade() else { return };
                if length == 0 {
                    capture.lock().closed_streams += 1;
                    capture.changed.notify_one();
                    break;
                }
                if add(&mut capture.lock(), &buffer[..length]) {
                    capture.changed.notify_one();
                }
            }
        })
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name("capture".into()).stack_size(256 * KIB).spawn(work).map(drop)
}
