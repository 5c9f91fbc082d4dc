//! A library for grid puzzles. It does no I/O.
//!
//! - A [`Grid`] holds cells of any type, and parses from text. It is indexed by a [`Pos`]: a row and a
//!   column, counted from 0 at the top left. An [`Offset`] is a move, and [`ORTHOGONAL`] lists four.
//! - [`Grid::distances`] counts steps where the rules are simple. [`search`] finds shortest paths by
//!   your own rules, and opens with an example.
//! - [`Sums`] adds up rectangles, and [`Differences`] adds to them.
//! - [`BitGrid`] and [`Bitboard`] are sets of cells, and [`draw`] makes pictures.
//!
//! An index or [`Area`] outside the grid, a state outside the space, and a size or cost that
//! overflows all panic, in release builds too.
//!
//! `crates/grid-core/README.md` has a first maze, and tables of which call to use for what.
#![forbid(unsafe_code)]

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod area;
mod bits;
mod bounds;
mod bounds3;
mod cells;
mod cycle;
mod differences;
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

pub use area::Area;
pub use bits::{BitGrid, Bitboard, Frontier, Region, Regions, Slider, StepCounts};
pub use bounds::{Bounds, Wrap};
pub use bounds3::{Bounds3, Neighbours3, Pos3};
pub use cells::Cells;
pub use cycle::Cycle;
pub use differences::Differences;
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
