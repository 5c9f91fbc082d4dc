//! The system calls that the standard library lacks.
#![allow(unsafe_code)]

use crate::run::Usage;
use std::io::PipeReader;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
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

/// Kills a process or, if `pid` is negative, a process group. It is no error if that has ended.
pub fn kill(pid: i32) {
    // SAFETY: no memory is involved.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// Which of `sources` can be read, after at most `timeout`. A signal ends the wait early.
pub fn wait_for_any<const N: usize>(sources: [BorrowedFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = sources.map(|source| libc::pollfd {
        fd: source.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer is to `N` entries that outlive the call.
    unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, timeout.as_millis() as i32) };
    polled.map(|entry| entry.revents != 0)
}

/// Whether a write to the pipe would go ahead without waiting.
pub fn has_room(pipe: BorrowedFd) -> bool {
    let mut polled = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLOUT, revents: 0 };
    // SAFETY: the pointer is to one entry that outlives the call.
    unsafe { libc::poll(&mut polled, 1, 0) > 0 }
}

/// Gives the program a stack of `kilobytes`, or as much as the system allows.
///
/// The `pre_exec` hook also keeps the measurement of memory exact. Without a hook, `spawn` shares
/// this process's memory until `exec`, and the child is charged for all of it. With one it forks,
/// and only our few private pages count.
pub fn set_stack(command: &mut Command, kilobytes: u64) {
    let hook = move || {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointers are to a local that outlives the calls.
        unsafe {
            libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
            let wanted = libc::rlim_t::try_from(kilobytes * 1024);
            limit.rlim_cur = wanted.map_or(limit.rlim_max, |wanted| wanted.min(limit.rlim_max));
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
        Ok(())
    };
    // SAFETY: the hook makes two system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(hook) };
}

/// Makes reads return at once, and on Linux gives the writer more room before it must wait.
pub fn prepare_pipe(pipe: &PipeReader) {
    // SAFETY: these requests take one integer, and no memory is involved.
    unsafe {
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK);
        #[cfg(target_os = "linux")]
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 256 << 10);
    }
}

/// On Linux, makes descendants that outlive their parents our children, so none can slip away.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: this request takes one integer, and no memory is involved.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
    };
}

/// The units of `/proc`: the length of a clock tick, and the size of a page in KB.
pub fn tick_and_page() -> (Duration, u64) {
    // SAFETY: no memory is involved.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) });
    (Duration::from_secs(1) / ticks.max(1) as u32, page as u64 / 1024)
}
