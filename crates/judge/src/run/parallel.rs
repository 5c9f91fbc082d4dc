//! Many runs at once, with their results in order.

use super::Runner;
use anyhow::Result;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does `work` for each index below `count`, on `jobs` threads, and gives the results to `report`
/// in the order of their indices. It stops at the first error, or when `report` returns `Break`.
pub fn in_order<T: Send>(
    jobs: usize,
    count: usize,
    work: impl Fn(&mut Runner, usize) -> Result<T> + Sync,
    mut report: impl FnMut(usize, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let runners: Vec<Runner> =
        (0..jobs.min(count)).map(|_| Runner::new()).collect::<Result<_>>()?;
    let next = &AtomicUsize::new(0);
    let work = &work;
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for (mut runner, sender) in runners.into_iter().map(|runner| (runner, sender.clone())) {
            scope.spawn(move || {
                let mut indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                while let Some(index) = indices.next().filter(|&index| index < count) {
                    let result = work(&mut runner, index);
                    let failed = result.is_err();
                    if sender.send((index, result)).is_err() || failed {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut early = BTreeMap::new();
        for index in 0..count {
            while !early.contains_key(&index) {
                early.extend([results.recv()?]);
            }
            if report(index, early.remove(&index).expect("it has arrived")?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
