//! Tables of numbers over rectangles: summing any rectangle, and adding to many.

mod differences;
mod sums;

pub use differences::Differences;
pub use sums::Sums;
