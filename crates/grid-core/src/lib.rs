#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bits;
mod bounds;
mod bounds3;
mod cells;
mod cycle;
pub mod draw;
mod find;
mod grid;
mod grid3;
mod hash;
mod key;
mod neighbours;
mod numbering;
mod offset;
mod parse;
mod plane;
mod pos;
mod rarely;
mod rect;
pub mod search;
mod sums;
mod union_find;

pub use bits::{BitGrid, Bitboard, Frontier, Region, Regions, Slider, StepCounts};
pub use bounds::{Bounds, Wrap};
pub use bounds3::{Bounds3, Neighbours3, Pos3};
pub use cells::Cells;
pub use cycle::Cycle;
pub use find::MarkerError;
pub use grid::Grid;
pub use grid3::Grid3;
pub use key::Key;
pub use neighbours::{Neighbours, Ways};
pub use offset::{DIAGONAL, HEX, KING, KNIGHT, ORTHOGONAL, Offset};
pub use parse::{ParseError, ParseFault, Section, sections};
pub use plane::Plane;
pub use pos::Pos;
pub use rect::Rect;
pub use sums::Sums;
pub use union_find::UnionFind;
