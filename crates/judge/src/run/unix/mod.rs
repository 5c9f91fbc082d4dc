//! Programs are started by a launcher: a fresh copy of this program that does nothing else.
//!
//! There are two reasons for it. First, a child inherits its parent's figure for peak memory, so
//! the parent must be small, and the main `judge` process is not. Second, even if that process is
//! killed, the launcher sees its socket close and stops whatever still runs.

mod capture;
mod processes;
mod system;
mod watch;

pub use system::max_stack_kb;

use super::{Job, Run};
use anyhow::{Context, Result, anyhow, bail, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

const LAUNCHER_ARGUMENT: &str = "--be-the-launcher";

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether Ctrl-C or a request to terminate has come.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on SIGINT, SIGTERM and SIGHUP only make [`interrupted`] true, so that the command can
/// clean up and report. An ignored signal stays ignored, because that is how `nohup` keeps a
/// command running.
pub fn catch_interrupts() -> io::Result<()> {
    let catch = |signal| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop);
    [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(|&signal| !system::is_ignored(signal))
        .try_for_each(catch)
}

/// The judge's handle on a launcher process. Jobs and results cross the socket as lines of JSON.
pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    pub fn start() -> Result<Self> {
        catch_interrupts()?;
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(Duration::from_millis(50)))?;
        // Cargo may replace our executable during a long run. On Linux this link still leads to the
        // one that is running.
        let ourselves = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut command = Command::new(ourselves);
        command
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .process_group(0);
        Ok(Self {
            process: command.spawn().context("cannot start the launcher")?,
            socket: BufReader::new(ours),
        })
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        send(self.socket.get_ref(), job)?;
        let mut reply = Vec::new();
        while !reply.ends_with(b"\n") {
            ensure!(!interrupted(), "interrupted");
            match self.socket.read_until(b'\n', &mut reply) {
                Ok(0) => bail!("the launcher has died"),
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.into()),
                _ => {}
            }
        }
        serde_json::from_slice::<Result<Run, String>>(&reply)?.map_err(|error| anyhow!(error))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// If this process was started as a launcher, runs jobs until the judge closes the socket.
pub fn serve_if_launcher() -> Option<ExitCode> {
    let is_launcher = std::env::args_os().nth(1)? == LAUNCHER_ARGUMENT;
    is_launcher.then(|| if serve().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve() -> Result<()> {
    catch_interrupts()?;
    let judge = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let watcher = watch::Watcher::new(&judge)?;
    for line in BufReader::new(&judge).lines() {
        let run = watcher.run(&serde_json::from_str(&line?)?);
        send(&judge, &run.map_err(|error| format!("{error:#}")))?;
    }
    Ok(())
}

fn send(mut socket: &UnixStream, message: &impl serde::Serialize) -> Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    socket.write_all(line.as_bytes()).map_err(|error| anyhow!("the launcher has died: {error}"))
}
