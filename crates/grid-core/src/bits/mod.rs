//! Sets of cells at one bit a cell, and moves of 64 cells at a time.

mod bitboard;
mod flood;
mod frontier;
mod set;
mod shift;
mod slide;
mod word;

pub use bitboard::Bitboard;
pub use frontier::Frontier;
pub use set::BitGrid;
pub use slide::Slider;
