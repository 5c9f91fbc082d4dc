#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bits;
mod bounds;
pub mod draw;
mod grid;
mod offset;
mod parse;
mod pos;
pub mod search;

pub use bits::{BitGrid, Bitboard, Frontier, Slider};
pub use bounds::{Bounds, Wrap};
pub use grid::{Grid, MarkerError};
pub use offset::{DIAGONAL, KING, KNIGHT, ORTHOGONAL, Offset};
pub use parse::{ParseError, ParseFault};
pub use pos::Pos;

/// Pushes without a branch, for conditions that the processor cannot predict.
#[inline(always)]
fn push_if<T>(condition: bool, items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        *items = with_room(std::mem::take(items));
        // This tells the compiler that `push` need not grow it.
        assert!(items.len() < items.capacity());
    }
    items.push(item);
    // This compiles to an addition to the length.
    if !condition {
        items.pop();
    }
}

/// It takes the vector by value, so that the struct around that can stay in registers.
#[cold]
#[inline(never)]
fn with_room<T>(mut items: Vec<T>) -> Vec<T> {
    items.reserve(1);
    items
}
