//! Search in which a move is free or costs 1.

use super::slot_table::SlotTable;
use super::space::{slot_count, slot_of};
use super::{Entry, Queue, Search, Space};

/// 0-1 search: each move costs 0 or 1.
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, search::zero_one};
/// let map: Grid<char> = "S##.
///                        .#.E".parse()?;
/// let digging = zero_one(map.bounds(), map.find_all(&'S'), |&pos, next| {
///     for to in map.neighbours(pos, &ORTHOGONAL) {
///         next.push(to, usize::from(map[to] == '#'));
///     }
/// });
/// assert_eq!(digging.cost_to(|&pos| map[pos] == 'E'), Some(1));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Panics
/// As [every search](super#panics) does, and on a move that costs more than 1.
///
/// # Cost
/// Time is O(states + moves) of those visited. A dense space takes one byte a state.
#[inline]
#[track_caller]
pub fn zero_one<Sp: Space, F: FnMut(&Sp::State, &mut ZeroOneMoves<Sp>)>(
    mut space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<ZeroOneMoves<Sp>, F> {
    space.begin();
    let marks = SlotTable::new(slot_count(&space));
    let mut moves = ZeroOneMoves { space, marks, layers: Default::default(), cost: 0, parent: 0 };
    moves.extend(starts.into_iter().map(|start| (start, 0)));
    Search::new(moves, successors)
}

/// The type of `next` in the closure of [`zero_one`]. The closure pushes a state's successors to
/// it.
///
/// # Panics
/// A push panics if the state is outside the space, or if the cost is not 0 or 1.
pub struct ZeroOneMoves<Sp: Space> {
    space: Sp,
    /// Each slot's mark is 0 until its state is pushed, then `WAITING`, and `SETTLED` once it has
    /// been visited.
    marks: SlotTable<u8>,
    /// The states that wait at `cost`, and those that wait at `cost + 1`.
    layers: [Vec<Entry<Sp::State, ()>>; 2],
    cost: usize,
    parent: u32,
}

const WAITING: u8 = 1;
const SETTLED: u8 = 2;

impl<Sp: Space> ZeroOneMoves<Sp> {
    /// Adds a successor of the present state, with the `cost` of the move to it.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State, cost: usize) {
        assert!(cost <= 1, "a move of a 0-1 search costs {cost}");
        let slot = slot_of(&mut self.space, &state);
        if self.marks.in_array(slot).map_or(true, |mark| may_gain(*mark, cost)) {
            self.admit(state, slot, cost);
        }
    }

    /// Calls [`push`](Self::push) for each state and cost of `moves`.
    #[inline]
    #[track_caller]
    pub fn extend(&mut self, moves: impl IntoIterator<Item = (Sp::State, usize)>) {
        for (state, cost) in moves {
            self.push(state, cost);
        }
    }

    /// The cost of the state whose successors are being pushed.
    pub fn cost(&self) -> usize {
        self.cost
    }

    #[inline(never)]
    fn admit(&mut self, state: Sp::State, slot: usize, cost: usize) {
        if Sp::TRACKS {
            let mark = self.marks.get_mut(slot);
            if !may_gain(*mark, cost) {
                return;
            }
            *mark = WAITING;
        }
        self.layers[cost].push(Entry { state, slot, parent: self.parent, cost: () });
    }
}

/// Whether a move can be the cheapest way to a state with this mark. Any move to a new state can,
/// only a free move to a waiting state can, and no move to a settled state can.
#[inline]
fn may_gain(mark: u8, cost: usize) -> bool {
    usize::from(mark) + cost < usize::from(SETTLED)
}

impl<Sp: Space> Queue for ZeroOneMoves<Sp> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = usize;

    #[inline]
    fn pop(&mut self) -> Option<Entry<Sp::State, usize>> {
        loop {
            if self.layers[0].is_empty() {
                self.layers.swap(0, 1);
                self.layers[0].reverse();
                self.cost += 1;
            }
            let Entry { state, slot, parent, .. } = self.layers[0].pop()?;
            if !Sp::TRACKS || std::mem::replace(self.marks.get_mut(slot), SETTLED) != SETTLED {
                return Some(Entry { state, slot, parent, cost: self.cost });
            }
        }
    }

    #[inline]
    fn set_parent(&mut self, parent: u32) {
        self.parent = parent;
    }

    fn keep_every_push(&mut self) {
        self.marks.forget();
    }

    fn space(&self) -> &Sp {
        &self.space
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
