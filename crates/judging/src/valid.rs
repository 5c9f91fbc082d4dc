//! The ranges of the numbers in [`Rules`](crate::Rules), shared by flags and by stored files.
//!
//! Each function returns its argument, or an error that states the range.

use anyhow::{Context, Result};

/// A time limit is above zero and at most a day.
pub fn seconds(value: f64) -> Result<f64> {
    (value > 0.0 && value <= 86_400.0).then_some(value).context("must be above 0 and at most 86400")
}

/// A limit on memory or output is above zero.
pub fn kilobytes(value: u64) -> Result<u64> {
    (value > 0).then_some(value).context("must be above 0")
}

/// A tolerance is finite and not negative.
pub fn tolerance(value: f64) -> Result<f64> {
    (value >= 0.0 && value.is_finite()).then_some(value).context("must be finite, and 0 or more")
}
