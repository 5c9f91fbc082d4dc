//! Listing the processes that a job has running, from `/proc` on Linux and from `ps` on macOS.

use crate::run::Usage;
use rustix::param;
use std::process::Command;
use std::time::Duration;

pub struct Process {
    pub pid: i32,
    parent: i32,
    group: i32,
    pub usage: Usage,
    /// Whether its first thread is on a core, or waits for one.
    is_runnable: bool,
}

impl Process {
    /// Whether any of its threads is on a core, or waits for one.
    pub fn wants_a_core(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        self.is_runnable || threads.flatten().filter_map(read_stat).any(|thread| thread.is_runnable)
    }
}

/// The launcher's children, the group of `leader`, and all their descendants.
pub fn below(leader: i32) -> Vec<Process> {
    let launcher = std::process::id() as i32;
    let all = if cfg!(target_os = "linux") { from_proc() } else { from_ps() };
    let (mut found, mut others): (Vec<_>, Vec<_>) = all
        .unwrap_or_default()
        .into_iter()
        .partition(|process| process.parent == launcher || process.group == leader);
    let mut searched = 0;
    while let Some(parent) = found.get(searched).map(|process| process.pid) {
        found.extend(others.extract_if(.., |process| process.parent == parent));
        searched += 1;
    }
    found
}

fn from_proc() -> Option<Vec<Process>> {
    Some(std::fs::read_dir("/proc").ok()?.flatten().filter_map(read_stat).collect())
}

/// Reads the `stat` file of a process or a thread. Its fields are described in `man proc`.
fn read_stat(entry: std::fs::DirEntry) -> Option<Process> {
    let pid = entry.file_name().to_str()?.parse().ok()?;
    let stat = std::fs::read(entry.path().join("stat")).ok()?;
    // The fields follow the program's name in brackets, and that name may contain brackets too.
    let stat = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<u64> =
        stat.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect();
    // These four are the user and system time of the process, and of the children that it awaited.
    let ticks: u64 = fields.get(11..15)?.iter().sum();
    let usage = Usage {
        cpu: Duration::from_secs(ticks) / param::clock_ticks_per_second() as u32,
        wall: Duration::ZERO,
        peak_kb: Some(fields.get(21)? * param::page_size() as u64 / 1024),
    };
    let is_runnable = stat.starts_with(" R");
    Some(Process { pid, parent: fields[1] as i32, group: fields[2] as i32, usage, is_runnable })
}

fn from_ps() -> Option<Vec<Process>> {
    let listing =
        Command::new("ps").args(["-A", "-o", "pid,ppid,pgid,rss,time,state"]).output().ok()?;
    // `ps` lists itself as a child of ours. It is the only child in our own process group.
    let ours = |process: &Process| process.group == std::process::id() as i32;
    Some(
        String::from_utf8_lossy(&listing.stdout)
            .lines()
            .filter_map(parse_ps)
            .filter(|p| !ours(p))
            .collect(),
    )
}

fn parse_ps(line: &str) -> Option<Process> {
    let [pid, parent, group, rss, time, state] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let seconds =
        time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
    let usage = Usage {
        cpu: Duration::try_from_secs_f64(seconds).ok()?,
        wall: Duration::ZERO,
        peak_kb: rss.parse().ok(),
    };
    Some(Process {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        usage,
        is_runnable: state.starts_with('R'),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_of_ps_are_read_and_its_heading_is_not() {
        let Process { pid, parent, group, usage, is_runnable } =
            parse_ps("  501   1  77  2048   1:02.50 R+").unwrap();
        assert_eq!((pid, parent, group, usage.peak_kb), (501, 1, 77, Some(2048)));
        assert_eq!(usage.cpu, Duration::from_millis(62_500));
        assert!(is_runnable);
        assert!(parse_ps("PID PPID PGID RSS TIME STAT").is_none());
    }
}
