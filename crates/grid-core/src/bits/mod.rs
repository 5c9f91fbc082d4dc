//! Sets of cells at one bit a cell, and moves of 64 cells at a time.

mod bitboard;
mod flood;
mod frontier;
mod lone_slide;
mod measure;
mod regions;
mod runs;
mod set;
mod shift;
mod slide;
mod steps;
mod tiles;
mod word;

pub use bitboard::Bitboard;
pub use frontier::Frontier;
pub use regions::{Region, Regions};
pub use set::BitGrid;
pub use slide::Slider;
pub use steps::StepCounts;
