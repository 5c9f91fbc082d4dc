//! The system calls that the standard library lacks. They come from `rustix` where it has them.
#![allow(unsafe_code)]

use crate::run::Usage;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Resource, Signal};
use std::ffi::OsString;
use std::io::{self, PipeReader};
use std::os::fd::BorrowedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub enum Reaped {
    One(i32, ExitStatus, Usage),
    NoneYet,
    NoChildren,
}

/// Collects any child that has ended, without waiting.
pub fn reap() -> Reaped {
    // SAFETY: `rusage` is plain integers, for which zero is a value.
    let (mut status, mut used) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to locals that outlive the call.
    let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut used) };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let peak_kb = used.ru_maxrss as u64 / if cfg!(target_os = "macos") { 1024 } else { 1 };
    let usage = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        wall: Duration::ZERO,
        peak_kb: Some(peak_kb),
    };
    match pid {
        ..0 => Reaped::NoChildren,
        0 => Reaped::NoneYet,
        _ => Reaped::One(pid, ExitStatus::from_raw(status), usage),
    }
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is integers and optional pointers, for which zero is a value.
    let mut current = unsafe { std::mem::zeroed::<libc::sigaction>() };
    // SAFETY: without a new action the call only writes to `current`, which outlives it.
    unsafe { libc::sigaction(signal, std::ptr::null(), &mut current) };
    current.sa_sigaction == libc::SIG_IGN
}

/// Kills a process, and does nothing if it has already ended.
pub fn kill(pid: i32) {
    let _ = Pid::from_raw(pid).map(|pid| process::kill_process(pid, Signal::KILL));
}

pub fn kill_group(leader: i32) {
    let _ = Pid::from_raw(leader).map(|pid| process::kill_process_group(pid, Signal::KILL));
}

/// Waits until one of `sources` can be read, a signal arrives, or `timeout` has passed. Returns
/// whether the first source can be read.
pub fn wait_for_any<const N: usize>(sources: [BorrowedFd; N], timeout: Duration) -> bool {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    !polled[0].revents().is_empty()
}

/// Whether a write to the pipe would go ahead without waiting.
pub fn has_room(pipe: BorrowedFd) -> bool {
    poll(&mut [PollFd::new(&pipe, PollFlags::OUT)], Some(&Timespec::default())) == Ok(1)
}

/// The largest stack that the system allows, in kilobytes, if it has such a limit.
pub fn max_stack_kb() -> Option<u64> {
    process::getrlimit(Resource::Stack).maximum.map(|bytes| bytes / 1024)
}

/// Gives the programs that we start from now on a stack of `kilobytes`, or as much as the system
/// allows.
pub fn set_stack(kilobytes: u64) {
    let mut limit = process::getrlimit(Resource::Stack);
    limit.current = Some((kilobytes * 1024).min(limit.maximum.unwrap_or(u64::MAX)));
    let _ = process::setrlimit(Resource::Stack, limit);
}

/// A command that runs `words`, and that `spawn` starts by a real fork. `dir` is the folder that it
/// will run in.
///
/// A program's peak memory includes what its process had before `exec`, and by default `spawn`
/// shares all of our memory until then. Setting a group ID, even our own, makes it fork instead. A
/// `pre_exec` hook would too, but each page of code that a hook touches can count as megabytes.
pub fn forking_command(words: &[OsString], dir: &Path) -> Command {
    let path = std::env::var_os("PATH");
    let group = process::getgid().as_raw();
    let mut command = Command::new(&words[0]);
    // SAFETY: the call takes no pointer, and asks for the group that we have.
    if unsafe { libc::setgid(group) } == 0 {
        command.gid(group);
    } else if let (Some(path), Ok(_)) = (&path, which::which_in(&words[0], path.as_ref(), dir)) {
        // Under `unshare -U` no group ID can be set. But `spawn` also forks when it must look up a
        // name on a `PATH` that we set, so we start `sh` that way and let it `exec` the program. A
        // missing program is not started through `sh`, so that it is reported as missing and not as
        // a crash.
        command = Command::new("sh");
        command.env("PATH", path).args(["-c", r#"exec "$0" "$@""#]).arg(&words[0]);
    }
    command.args(&words[1..]);
    command
}

/// Makes reads return at once, and on Linux gives the writer more room before it must wait.
pub fn prepare_pipe(pipe: &PipeReader) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
    Ok(rustix::io::ioctl_fionbio(pipe, true)?)
}

/// On Linux, makes descendants that outlive their parents our children, so none can slip away.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}
