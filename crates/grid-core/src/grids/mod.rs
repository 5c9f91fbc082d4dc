//! The types that hold cells: a rectangle, a stack of rectangles, and a plane without edges.

mod cells;
mod grid;
mod grid3;
mod marker;
mod plane;
mod reshape;

pub use cells::Cells;
pub use grid::Grid;
pub use grid3::Grid3;
pub use marker::MarkerError;
pub use plane::Plane;
