//! Solving all the mazes of an input, several at a time where that is possible.

use crate::{Fuse, Mazes, small, solve};
use judge_io::Error;

/// Gives `report` what [`solve`] gives for each of `mazes`, in order.
pub(crate) fn solve_each(
    mut mazes: Mazes,
    fuse: Fuse,
    mut report: impl FnMut(Option<u64>) -> Result<(), Error>,
) -> Result<(), Error> {
    while let Some(maze) = mazes.next() {
        report(solve(&maze?, fuse))?;
        if fuse == Fuse::JUDGE {
            // The small mazes that have already arrived behind this one are solved eight at a time.
            small::escape_buffered(&mut mazes, &mut report)?;
        }
    }
    Ok(())
}
