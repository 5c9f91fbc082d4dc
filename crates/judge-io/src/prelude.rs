//! What a contest solution needs, for `use judge_io::prelude::*`: the input, the output, and
//! `grid-core`'s everyday types, direction tables and searches.

pub use crate::{Error, Input, Output, deep_stack};
pub use grid_core::search::{
    Hashed, Reused, Untracked, astar, bfs, components, dijkstra, dijkstra_from, zero_one,
};
pub use grid_core::{
    BitGrid, Bounds, Bounds3, Cycle, Differences, Grid, Grid3, Offset, Plane, Pos, Pos3, Rect,
    UnionFind, Wrap, sections,
};
pub use grid_core::{DIAGONAL, HEX, KING, KNIGHT, ORTHOGONAL};
