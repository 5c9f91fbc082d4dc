//! Sliding like a chess piece, 64 cells at a time.
//!
//! A slide is followed as a *ray*: a bit that moves on by one cell for as long as the cell is open.
//! Four of the eight directions lead to later words, so one sweep down the grid meets each word after
//! all the rays that enter it, and moves those together. These are the four, from a piece `Q`:
//!
//! ```text
//! . . Q r r r     r  along the row
//! . b s a . .     a  ahead
//! b . s . a .     s  straight
//! . . s . . a     b  behind
//! ```
//!
//! A sweep up does the other four: it is the same sweep with the grid turned half round. A sweep
//! visits only the words that hold a start or a ray.

use super::lone_slide::LoneSlider;
use super::word::{Word, fill_left, fill_right, stride};
use crate::{BitGrid, Frontier, KING, Offset};
use std::cell::Cell;
use std::hint::black_box;

/// A set with more words than this does not fit in the processor's caches, so the sweeps prefetch
/// its words with `read_ahead`.
const CACHED_WORDS: usize = 1 << 18;

/// Slides every cell of a [`Frontier`] as a rook, bishop or queen does. It keeps its working memory,
/// so one slider should serve all the layers of a search.
///
/// ```
/// use grid_core::{BitGrid, Frontier, Grid, ORTHOGONAL, Slider};
/// let board: Grid<char> = "R..x
///                          xx..".parse()?;
/// let empty = BitGrid::from_grid(&board, |&cell| cell == '.');
/// let mut rooks = Frontier::new(board.bounds(), board.find_all(&'R'));
/// let (mut slider, mut unseen, mut counts) = (Slider::new(&ORTHOGONAL), empty.clone(), vec![]);
/// while !rooks.is_empty() {
///     counts.push(rooks.count());
///     slider.slide(&mut rooks, [&empty], &mut unseen);
/// }
/// assert_eq!(counts, [1, 2, 1, 1]); // Cells first reached after 0, 1, 2 and 3 moves.
/// # Ok::<(), grid_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slider {
    lone: LoneSlider,
    down: Directions,
    up: Directions,
    /// A ring buffer of the rays on their way to the next row, in the order of the sweep.
    rays: Vec<Rays>,
    /// The words that the sweep down visited, from which the sweep up starts.
    swept: Vec<Swept>,
}

/// The four directions of one sweep, each as a mask: all ones if pieces may slide that way, and 0 if
/// not. The top of this file draws them.
#[derive(Clone, Copy, Debug)]
struct Directions {
    along_row: u64,
    ahead: u64,
    straight: u64,
    behind: u64,
}

/// The cells of one word that rays enter from the row before, for each of the three [`Directions`]
/// that cross rows.
#[derive(Clone, Copy, Debug, Default)]
struct Rays {
    /// How many words come before this one in the sweep.
    turn: usize,
    ahead: u64,
    straight: u64,
    behind: u64,
}

/// A word in a sweep, with the cells from which slides start and those that slides have hit so far.
#[derive(Clone, Copy, Debug, Default)]
struct Swept {
    index: usize,
    starts: u64,
    hits: u64,
}

impl Slider {
    /// A slider in `directions`.
    ///
    /// # Panics
    /// Unless they are all in [`KING`].
    #[track_caller]
    pub fn new(directions: &[Offset]) -> Self {
        assert!(directions.iter().all(|step| KING.contains(step)), "slides go by king's steps");
        let of_sweep = |sign: isize| {
            let mask = |rows: isize, cols: isize| {
                if directions.contains(&Offset::new(rows * sign, cols * sign)) { !0 } else { 0 }
            };
            Directions {
                along_row: mask(0, 1),
                ahead: mask(1, 1),
                straight: mask(1, 0),
                behind: mask(1, -1),
            }
        };
        let lone = LoneSlider::new(directions);
        Self { lone, down: of_sweep(1), up: of_sweep(-1), rays: Vec::new(), swept: Vec::new() }
    }

    /// Slides every cell of `frontier` once. The cells of `unseen` that the slides hit become the
    /// new `frontier`, and are removed from `unseen`. A slide hits and passes over the cells that
    /// are in every set of `through`. It also hits the first cell that is not, and stops there.
    ///
    /// # Panics
    /// If the sets do not all have the same bounds, or if `through` is an empty array.
    ///
    /// # Cost
    /// Time is linear in the words that the slides touch.
    #[track_caller]
    pub fn slide<const N: usize>(
        &mut self,
        frontier: &mut Frontier,
        through: [&BitGrid; N],
        unseen: &mut BitGrid,
    ) {
        assert!(N > 0, "a slide needs a set to go through");
        unseen.assert_bounds(frontier.bounds);
        through.iter().for_each(|set| set.assert_bounds(frontier.bounds));
        let (unseen, stride) = (unseen.words_mut(), stride(frontier.bounds));
        let through = through.map(|set| &set.words()[..unseen.len()]);
        if self.lone.slide(&mut frontier.words, stride, through, unseen) {
            return;
        }
        if unseen.len() > CACHED_WORDS {
            self.sweep_both_ways::<true, N>(frontier, through, unseen);
        } else {
            self.sweep_both_ways::<false, N>(frontier, through, unseen);
        }
    }

    fn sweep_both_ways<const READ_AHEAD: bool, const N: usize>(
        &mut self,
        frontier: &mut Frontier,
        through: [&[u64]; N],
        unseen: &mut [u64],
    ) {
        let Self { down, up, rays, swept, .. } = self;
        let stride = stride(frontier.bounds);
        rays.resize((stride + 4).next_power_of_two(), Rays::default());

        let peek =
            |index: usize| through.iter().fold(0, |all, set| all | set.get(index).unwrap_or(&0));

        swept.clear();
        let starts = frontier.words.iter();
        let starts = starts.map(|word| Swept { index: word.index, starts: word.bits, hits: 0 });
        let starts = read_ahead(starts, READ_AHEAD, |index| peek(index) | peek(index + stride));
        sweep::<true, N>(*down, stride, through, rays, starts, |word| swept.push(word));

        frontier.words.clear();
        let unseen = Cell::from_mut(unseen).as_slice_of_cells();
        let starts = swept.iter().rev().copied();
        let starts = read_ahead(starts, READ_AHEAD, |index| peek(index) | unseen[index].get());
        sweep::<false, N>(*up, stride, through, rays, starts, |word| {
            let bits = word.hits & unseen[word.index].get();
            unseen[word.index].set(unseen[word.index].get() ^ bits);
            // The word is always pushed, and cut off again if it is empty. A branch here would be
            // hard to predict.
            let length = frontier.words.len() + usize::from(bits != 0);
            frontier.words.push(Word { index: word.index, bits });
            frontier.words.truncate(length);
        });
        frontier.words.reverse();
    }
}

/// Gives `words` unchanged, but calls `peek` on each batch of 64 first, to bring their memory into the
/// cache. Those loads can overlap, whereas the sweep would wait for each of them in turn.
#[inline]
fn read_ahead(
    mut words: impl Iterator<Item = Swept> + Clone,
    is_needed: bool,
    peek: impl Fn(usize) -> u64,
) -> impl Iterator<Item = Swept> {
    let mut ready = 0;
    std::iter::from_fn(move || {
        if is_needed && ready == 0 {
            ready = 64;
            black_box(words.clone().take(ready).fold(0, |all, word| all | peek(word.index)));
        }
        ready -= usize::from(is_needed);
        words.next()
    })
}

/// One sweep down or up the grid. It slides the starts in `words` in the sweep's four directions,
/// and calls `visited` with each word that it visits and the cells that were hit there.
///
/// A ray that crosses rows waits in `ring` until the sweep reaches the word below. One that leaves
/// a word at its side *spills* into the next word, or goes to the word before the one below. Here a
/// word has four cells:
///
/// ```text
/// . . . . | Q . . Q | r . . .     r  `row_spill`
/// . . . b | s . . s | a . . .     a  `ahead_spill`, which goes down with the next word's rays
/// ```
///
/// No ray wraps round to another row, because each row ends with a spare bit that is never open.
#[inline]
fn sweep<const DOWN: bool, const N: usize>(
    directions: Directions,
    stride: usize,
    through: [&[u64]; N],
    ring: &mut [Rays],
    mut words: impl Iterator<Item = Swept>,
    mut visited: impl FnMut(Swept),
) {
    const NEVER: usize = usize::MAX;
    let (end, wrap) = (through[0].len(), ring.len() - 1);
    // Once the compiler knows these lengths, it drops the bounds checks from the loop.
    let ring = &mut ring[..=wrap];
    assert!(through.iter().all(|set| set.len() == end));
    // The ring holds the rays for at most a row of words and their two neighbours.
    debug_assert!(ring.len().is_power_of_two() && ring.len() > stride + 2);
    // A word's turn is its place in the sweep. The same function also converts a turn to an index.
    let turn_of = |index: usize| if DOWN { index } else { end - 1 - index };
    let forward = |bits: u64, by: u32| if DOWN { bits << by } else { bits >> by };
    let backward = |bits: u64, by: u32| if DOWN { bits >> by } else { bits << by };
    let mut take = || words.next().map_or((NEVER, Swept::default()), |w| (turn_of(w.index), w));

    let (mut word_turn, mut word) = take();
    let (mut head, mut tail) = (0, 0);
    // These are the rays that crossed the far end of the last word: along the row, and diagonally.
    let (mut row_spill, mut ahead_spill, mut turn) = (0, 0, 0);
    loop {
        let ray_turn = if head == tail { NEVER } else { ring[head & wrap].turn };
        turn = if row_spill | ahead_spill == 0 { word_turn.min(ray_turn) } else { turn + 1 };
        if turn >= end {
            return;
        }
        let (mut here, mut entering) = (Swept::default(), Rays::default());
        if turn == word_turn {
            here = word;
            (word_turn, word) = take();
        }
        if turn == ray_turn {
            entering = ring[head & wrap];
            head += 1;
        }
        let index = turn_of(turn);
        let open = through.iter().fold(!0, |open, set| open & set[index]);
        debug_assert!(turn < word_turn, "the words come in the order of the sweep");
        debug_assert!((index + 1) % stride != 0 || open >> 63 == 0, "a row ends with a spare bit");

        let along_row = here.starts & directions.along_row | row_spill & open;
        let along_row = if DOWN { fill_right(along_row, open) } else { fill_left(along_row, open) };
        let hits = forward(along_row, 1) | row_spill | entering.ahead | entering.straight;
        visited(Swept { index, starts: here.starts, hits: here.hits | hits | entering.behind });

        let ahead = here.starts & directions.ahead | entering.ahead & open;
        let straight = here.starts & directions.straight | entering.straight & open;
        let behind = here.starts & directions.behind | entering.behind & open;
        let below = turn + stride;
        // A ray in the direction `behind` may cross into the word before the one below. If a row
        // has only one word, that would be this word again, but such a ray has left the grid.
        if forward(behind, 63) != 0 && stride > 1 {
            if head == tail || ring[(tail - 1) & wrap].turn != below - 1 {
                ring[tail & wrap] = Rays { turn: below - 1, ..Rays::default() };
                tail += 1;
            }
            ring[(tail - 1) & wrap].behind |= forward(behind, 63);
        }
        let leaving = Rays {
            turn: below,
            ahead: forward(ahead, 1) | ahead_spill,
            straight,
            behind: backward(behind, 1),
        };
        ring[tail & wrap] = leaving;
        tail += usize::from(leaving.ahead | leaving.straight | leaving.behind != 0);
        debug_assert!(tail - head <= wrap, "the ring has room for the next ray");
        (row_spill, ahead_spill) = (backward(along_row, 63), backward(ahead, 63));
    }
}

impl BitGrid {
    /// The cells that pieces on this set's cells hit by sliding once in any of `directions`. A
    /// slide hits the cells of `through` that it passes over, and the first cell outside `through`,
    /// where it stops.
    ///
    /// ```
    /// use grid_core::{BitGrid, Grid, ORTHOGONAL};
    /// let board: Grid<char> = "R..x.
    ///                          .....".parse()?;
    /// let rook = BitGrid::from_grid(&board, |&cell| cell == 'R');
    /// let empty = BitGrid::from_grid(&board, |&cell| cell == '.');
    /// assert_eq!(rook.slide(&ORTHOGONAL, &empty).to_string(), ".###.\n#....");
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// Unless the directions are all in [`KING`] and the bounds are equal.
    ///
    /// # Cost
    /// Time is linear in the words.
    #[must_use]
    #[track_caller]
    pub fn slide(&self, directions: &[Offset], through: &Self) -> Self {
        let mut missed = Self::full(self.bounds());
        Slider::new(directions).slide(&mut Frontier::from(self), [through], &mut missed);
        !missed
    }
}
