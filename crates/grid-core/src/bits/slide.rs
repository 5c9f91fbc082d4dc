//! Sliding like a chess piece, 64 cells at a time.
//!
//! Four of the eight directions lead to later words and four to earlier ones. So one sweep down
//! and one sweep up see each word after all the rays that enter it, and move those rays together.
//! A sweep visits only the words that hold a start or a ray.

use super::lone_slide::LoneSlider;
use super::word::{Word, fill_left, fill_right, stride};
use crate::{BitGrid, Frontier, KING, Offset};
use std::cell::Cell;
use std::hint::black_box;

/// A set of more words than this outgrows the processor's caches.
const CACHED_WORDS: usize = 1 << 18;

/// Slides a [`Frontier`] again and again, reusing its working memory.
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
    down: Lanes,
    up: Lanes,
    /// Rays on their way to the next row: a ring, in the order of the sweep.
    rays: Vec<Rays>,
    /// What the sweep down leaves for the sweep up.
    swept: Vec<Swept>,
}

/// All ones for each direction of a sweep that is in use.
#[derive(Clone, Copy, Debug)]
struct Lanes {
    level: u64,
    ahead: u64,
    straight: u64,
    behind: u64,
}

/// The cells of one word that rays enter from the row before. `ahead` is the diagonal that leans
/// the way the sweep goes along a row, and `behind` is the other.
#[derive(Clone, Copy, Debug, Default)]
struct Rays {
    turn: usize,
    ahead: u64,
    straight: u64,
    behind: u64,
}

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
        let lanes = |sign: isize| {
            let lane = |rows: isize, cols: isize| {
                if directions.contains(&Offset::new(rows * sign, cols * sign)) { !0 } else { 0 }
            };
            Lanes {
                level: lane(0, 1),
                ahead: lane(1, 1),
                straight: lane(1, 0),
                behind: lane(1, -1),
            }
        };
        let lone = LoneSlider::new(directions);
        Self { lone, down: lanes(1), up: lanes(-1), rays: Vec::new(), swept: Vec::new() }
    }

    /// Replaces `frontier` by the cells of `unseen` that it hits in one slide, and takes them out
    /// of `unseen`. A slide crosses cells that are in every set of `through`, and also hits the
    /// first cell that is not.
    ///
    /// # Panics
    /// Unless all bounds are equal, and if `through` is empty.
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

    fn sweep_both_ways<const LARGE: bool, const N: usize>(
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
        let starts = read_ahead(starts, LARGE, |index| peek(index) | peek(index + stride));
        sweep::<true, N>(*down, stride, through, rays, starts, |word| swept.push(word));

        frontier.words.clear();
        let unseen = Cell::from_mut(unseen).as_slice_of_cells();
        let starts = swept.iter().rev().copied();
        let starts = read_ahead(starts, LARGE, |index| peek(index) | unseen[index].get());
        sweep::<false, N>(*up, stride, through, rays, starts, |word| {
            let bits = word.hits & unseen[word.index].get();
            unseen[word.index].set(unseen[word.index].get() ^ bits);
            // Pushing and cutting back takes no branch.
            let length = frontier.words.len() + usize::from(bits != 0);
            frontier.words.push(Word { index: word.index, bits });
            frontier.words.truncate(length);
        });
        frontier.words.reverse();
    }
}

/// `words`, with a `peek` at each batch before its turn. There the waits for memory overlap, and in
/// a sweep they would come one after another.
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

/// Adds the hits of four directions to `words`, and passes on every word that it visits.
/// The sweep up is the sweep down with the grid turned half round.
#[inline]
fn sweep<const DOWN: bool, const N: usize>(
    lanes: Lanes,
    stride: usize,
    through: [&[u64]; N],
    ring: &mut [Rays],
    mut words: impl Iterator<Item = Swept>,
    mut visited: impl FnMut(Swept),
) {
    const NEVER: usize = usize::MAX;
    let (end, wrap) = (through[0].len(), ring.len() - 1);
    // Lengths that the compiler can see spare the loop its bounds checks.
    let ring = &mut ring[..=wrap];
    assert!(through.iter().all(|set| set.len() == end));
    // A word's turn is its place in the sweep. The same function leads back to its index.
    let turn_of = |index: usize| if DOWN { index } else { end - 1 - index };
    let forward = |bits: u64, by: u32| if DOWN { bits << by } else { bits >> by };
    let backward = |bits: u64, by: u32| if DOWN { bits >> by } else { bits << by };
    let mut take = || words.next().map_or((NEVER, Swept::default()), |w| (turn_of(w.index), w));

    let (mut word_turn, mut word) = take();
    let (mut head, mut tail) = (0, 0);
    // What left the last word for the one after it: along the row, and into the next row.
    let (mut level_spill, mut ahead_spill, mut turn) = (0, 0, 0);
    loop {
        let ray_turn = if head == tail { NEVER } else { ring[head & wrap].turn };
        turn = if level_spill | ahead_spill == 0 { word_turn.min(ray_turn) } else { turn + 1 };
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

        let level = here.starts & lanes.level | level_spill & open;
        let level = if DOWN { fill_right(level, open) } else { fill_left(level, open) };
        let hits = forward(level, 1) | level_spill | entering.ahead | entering.straight;
        visited(Swept { index, starts: here.starts, hits: here.hits | hits | entering.behind });

        let ahead = here.starts & lanes.ahead | entering.ahead & open;
        let straight = here.starts & lanes.straight | entering.straight & open;
        let behind = here.starts & lanes.behind | entering.behind & open;
        let below = turn + stride;
        // With one word a row, such a ray has left the grid, and its turn would be this one again.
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
        (level_spill, ahead_spill) = (backward(level, 63), backward(ahead, 63));
    }
}

impl BitGrid {
    /// The cells that the set hits in one slide in any of `directions`: those of `through` that it
    /// crosses, and the first cell beyond them.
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
    /// Unless the directions are all in [`KING`].
    #[must_use]
    #[track_caller]
    pub fn slide(&self, directions: &[Offset], through: &Self) -> Self {
        let mut missed = !Self::new(self.bounds());
        Slider::new(directions).slide(&mut Frontier::from(self), [through], &mut missed);
        !missed
    }
}
