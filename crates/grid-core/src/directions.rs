//! The direction tables: the moves of a rook, a bishop, a king and a knight, and those on hexagons.

use crate::Offset;

/// A rook's four directions, clockwise from up.
pub const ORTHOGONAL: [Offset; 4] = [Offset::UP, Offset::RIGHT, Offset::DOWN, Offset::LEFT];

/// A bishop's four directions, clockwise from up and right.
pub const DIAGONAL: [Offset; 4] = from_pairs([(-1, 1), (1, 1), (1, -1), (-1, -1)]);

/// A king's or queen's eight directions, clockwise from up.
pub const KING: [Offset; 8] =
    from_pairs([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]);

/// A knight's eight jumps, clockwise from two up and one right.
pub const KNIGHT: [Offset; 8] =
    from_pairs([(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)]);

/// The six moves on a rhombic board of hexagons, as in the game Hex: those of [`ORTHOGONAL`], then
/// up and right, and down and left.
pub const HEX: [Offset; 6] = from_pairs([(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, -1)]);

const fn from_pairs<const N: usize>(pairs: [(isize, isize); N]) -> [Offset; N] {
    let mut offsets = [Offset::new(0, 0); N];
    let mut index = 0;
    while index < N {
        offsets[index] = Offset::new(pairs[index].0, pairs[index].1);
        index += 1;
    }
    offsets
}
