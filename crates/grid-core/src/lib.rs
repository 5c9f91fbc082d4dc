//! A library for grid puzzles. It does no I/O.
//!
//! - A [`Grid`] holds cells of any type, and parses from text. It is indexed by a [`Pos`]: a row
//!   and a column, counted from 0 at the top left. An [`Offset`] is a move, and [`ORTHOGONAL`]
//!   lists the moves up, right, down and left.
//! - [`Grid::distances`] counts the steps through a maze of open and blocked cells. [`search`]
//!   finds shortest paths by your own rules, and its page starts with an example.
//! - [`Sums`] gives the sum of any rectangle, and [`Differences`] adds amounts to many rectangles.
//! - [`BitGrid`] and [`Bitboard`] are sets of cells, and [`draw`] makes pictures.
//!
//! An index or [`Area`] outside the grid, a state outside a search's [`Space`](search::Space), and
//! a size or cost that overflows all panic, in release builds too.
//!
//! `crates/grid-core/README.md` has a first maze, and tables of which call to use for what.
#![forbid(unsafe_code)]

/// The README's links work only in the repository, so rustdoc just runs its examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod bits;
mod cycle;
mod directions;
pub mod draw;
mod geometry;
mod grids;
mod hashing;
mod parse;
pub mod search;
mod tables;
mod union_find;

pub use bits::{BitGrid, Bitboard, Frontier, Region, Regions, Slider, StepCounts};
pub use cycle::Cycle;
pub use directions::{DIAGONAL, HEX, KING, KNIGHT, ORTHOGONAL};
pub use geometry::{Area, Bounds, Key, Neighbours, Offset, Pos, Rect, Ways, Wrap};
pub use geometry::{Bounds3, Neighbours3, Pos3};
pub use grids::{Cells, Grid, Grid3, MarkerError, Plane};
pub use parse::{ParseError, ParseFault, Section, sections};
pub use tables::{Differences, Sums};
pub use union_find::UnionFind;
