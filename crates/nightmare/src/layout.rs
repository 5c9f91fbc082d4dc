//! Where a large maze's cells lie in a flat table.
//!
//! Lines of cells are stored in bands, and a band column by column. So cells that are near in the
//! maze are near in memory, whichever way a front runs. A spare column ends each band.

use crate::Cell;
use grid_core::{Bounds, Grid, Pos};

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Lines are columns, not rows, where so many short lines would waste memory.
    is_transposed: bool,
    /// A band has 2 to this power lines.
    depth_bits: u32,
    band_size: usize,
    bands: usize,
}

impl Layout {
    pub fn new(bounds: Bounds) -> Self {
        let is_transposed = bounds.cols() < 8;
        let lines = if is_transposed { bounds.cols() } else { bounds.rows() };
        let depth_bits = (lines / 8).clamp(1, 16).ilog2();
        let band_size = (bounds.area() / lines + 1) << depth_bits;
        Self { is_transposed, depth_bits, band_size, bands: ((lines - 1) >> depth_bits) + 1 }
    }

    /// A table of each cell's `entry`, with `outside` in the spare places.
    #[inline]
    pub fn table<T: Copy>(
        self,
        cells: &Grid<Cell>,
        outside: T,
        mut entry: impl FnMut(usize, Cell) -> T,
    ) -> Vec<T> {
        let mut table = vec![outside; self.bands * self.band_size];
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
        let Pos { row: line, col: along } = self.turned(pos);
        let within = line % (1 << self.depth_bits);
        (line >> self.depth_bits) * self.band_size + (along << self.depth_bits) + within
    }

    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let line = ((index / self.band_size) << self.depth_bits) + index % (1 << self.depth_bits);
        self.turned(Pos::new(line, (index % self.band_size) >> self.depth_bits))
    }

    /// The four neighbours. One that is off the maze is a spare place, or past the table's end.
    #[inline]
    pub fn around(self, index: usize) -> [usize; 4] {
        let depth = 1 << self.depth_bits;
        let to_next_band = self.band_size - depth;
        let up = 1 + usize::from(index % depth == 0) * to_next_band;
        let down = 1 + usize::from((index + 1) % depth == 0) * to_next_band;
        [index.wrapping_sub(up), index + depth, index + down, index.wrapping_sub(depth)]
    }

    #[inline]
    fn turned(self, pos: Pos) -> Pos {
        if self.is_transposed { Pos::new(pos.col, pos.row) } else { pos }
    }
}
