//! Where the cells of a maze lie in a flat table.
//!
//! Stored row by row, a cell would be far from the one below it, and a search that moves up or down
//! would miss the cache at every step. So the rows are grouped into bands, and each band is stored
//! column by column. Cells that are near in the maze are then near in memory. Each band ends with a
//! column of padding, on which a step off either side of the maze lands.
//!
//! These are the indices of a maze with three columns, in bands of two rows:
//!
//! ```text
//! 0  2  4 |  6
//! 1  3  5 |  7
//! --------+---
//! 8 10 12 | 14
//! 9 11 13 | 15
//! ```

use crate::rules::Cell;
use grid_core::{Bounds, Grid, Pos};

/// The mapping between a maze's positions and the indices of its table.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    /// A narrow maze is stored with rows and columns exchanged, or much of it would be padding.
    is_transposed: bool,
    /// The height of a band is 2 to this power.
    height_log2: u32,
    /// The number of indices in one band, with its padding.
    band_size: usize,
    count: usize,
}

impl Bands {
    pub fn new(bounds: Bounds) -> Self {
        let is_transposed = bounds.cols() < 8;
        let rows = if is_transposed { bounds.cols() } else { bounds.rows() };
        let height_log2 = (rows / 8).clamp(1, 16).ilog2();
        let band_size = (bounds.area() / rows + 1) << height_log2;
        Self { is_transposed, height_log2, band_size, count: ((rows - 1) >> height_log2) + 1 }
    }

    /// A table that holds `entry(index, cell)` for each cell, and `padding` everywhere else.
    #[inline]
    pub fn table<T: Copy>(
        self,
        cells: &Grid<Cell>,
        padding: T,
        mut entry: impl FnMut(usize, Cell) -> T,
    ) -> Vec<T> {
        let mut table = vec![padding; self.count * self.band_size];
        let step = self.index(Pos::new(0, 1));
        for (row, cells) in cells.rows().enumerate() {
            let mut index = self.index(Pos::new(row, 0));
            for &cell in cells {
                table[index] = entry(index, cell);
                index += step;
            }
        }
        table
    }

    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        let Pos { row, col } = self.transpose_if_needed(pos);
        let row_in_band = row % (1 << self.height_log2);
        (row >> self.height_log2) * self.band_size + (col << self.height_log2) + row_in_band
    }

    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let row = ((index / self.band_size) << self.height_log2) + index % (1 << self.height_log2);
        self.transpose_if_needed(Pos::new(row, (index % self.band_size) >> self.height_log2))
    }

    /// The indices above, right of, below and left of `index`, as the maze is stored. A neighbour
    /// that is off the maze is either padding or past the end of the table.
    #[inline]
    pub fn neighbours(self, index: usize) -> [usize; 4] {
        let height = 1 << self.height_log2;
        let to_next_band = self.band_size - height;
        let up = 1 + usize::from(index % height == 0) * to_next_band;
        let down = 1 + usize::from((index + 1) % height == 0) * to_next_band;
        [index.wrapping_sub(up), index + height, index + down, index.wrapping_sub(height)]
    }

    #[inline]
    fn transpose_if_needed(self, pos: Pos) -> Pos {
        if self.is_transposed { Pos::new(pos.col, pos.row) } else { pos }
    }
}
