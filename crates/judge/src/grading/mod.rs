//! Judging a program on cases that have answers.
//!
//! A [`suite`] is the cases of a folder, each with its [`settings`]. The [`submission`] is run on
//! each to get a [`grade`](mod@grade), and the [`report`] sums those up.

pub mod grade;
pub mod report;
pub mod settings;
pub mod submission;
pub mod suite;
