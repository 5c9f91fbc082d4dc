//! Positions, offsets, bounds and areas: where cells are, whatever they hold.

mod area;
mod bounds;
mod bounds3;
mod key;
mod neighbours;
mod offset;
mod pos;
mod rarely;
mod rect;

pub use area::Area;
pub use bounds::{Bounds, Wrap};
pub use bounds3::{Bounds3, Neighbours3, Pos3};
pub use key::Key;
pub use neighbours::{Neighbours, Ways};
pub use offset::Offset;
pub use pos::Pos;
pub(crate) use rarely::rarely;
pub use rect::Rect;
