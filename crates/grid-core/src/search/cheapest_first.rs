//! Search in which moves have any cost: Dijkstra's, and A*.

use super::cost::checked_sum;
use super::radix_heap::RadixHeap;
use super::slot_table::SlotTable;
use super::space::{slot_count, slot_of};
use super::{Cost, Entry, Queue, Search, Space};
use std::collections::VecDeque;

/// Dijkstra's search: each move has a [`Cost`] of 0 or more.
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, Pos, search::dijkstra};
/// let tolls = Grid::parse_with("191
///                               111", |symbol| symbol.to_digit(10))?;
/// let search = dijkstra(tolls.bounds(), [Pos::new(0, 0)], |&pos, next| {
///     next.extend(tolls.neighbours(pos, &ORTHOGONAL).map(|to| (to, tolls[to])));
/// });
/// assert_eq!(search.cost_to(|&pos| pos == Pos::new(0, 2)), Some(4));
/// # Ok::<(), grid_core::ParseError>(())
/// ```
///
/// # Cost
/// Time is O(moves made × log of the largest total). A dense space takes one cost a state.
#[inline]
#[track_caller]
pub fn dijkstra<Sp: Space, C: Cost, F: FnMut(&Sp::State, &mut Moves<Sp, C>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Moves<Sp, C>, F> {
    dijkstra_from(space, starts.into_iter().map(|start| (start, C::ZERO)), successors)
}

/// [`dijkstra`] from starts that each have a cost of their own, given as `(state, cost)`. A start that
/// comes twice has its lower cost.
///
/// ```
/// use grid_core::search::dijkstra_from;
/// let road = dijkstra_from(0..4, [(0, 5), (3, 9), (3, 1)], |&town, next| {
///     next.extend((town > 0).then(|| (town - 1, 2)));
/// });
/// assert!(road.map(|visit| visit.cost).eq([1, 3, 5, 5]));
/// ```
#[inline]
#[track_caller]
pub fn dijkstra_from<Sp: Space, C: Cost, F: FnMut(&Sp::State, &mut Moves<Sp, C>)>(
    space: Sp,
    starts: impl IntoIterator<Item = (Sp::State, C)>,
    successors: F,
) -> Search<Moves<Sp, C>, F> {
    Search::new(Moves::new(space, starts, None), successors)
}

/// A*: [`dijkstra`], steered by an `estimate` of the cost that remains from a state.
///
/// The estimate must never be too high, so it is 0 at a goal. States come in order of cost plus
/// estimate, and normally once each. That holds for `f64` too, because a path that is cheaper only
/// by a rounding error is ignored. But if one move can lower the estimate by more than the move
/// costs, a state may come again at a lower cost. The cost at the goal is still the least. An
/// infinite estimate says that no goal can be reached from a state, so that state is not visited.
///
/// ```
/// use grid_core::{Grid, KING, Pos, search::astar};
/// let map: Grid<char> = "S..
///                        .#E".parse()?;
/// let goal = map.find_unique(&'E')?;
/// let estimate = |pos: &Pos| pos.chebyshev(goal) as f64;
/// let search = astar(map.bounds(), map.find_all(&'S'), estimate, |&pos, next| {
///     for (way, to) in map.moves(pos, &KING).filter(|&(_, to)| map[to] != '#') {
///         next.push(to, if way.is_diagonal() { 2_f64.sqrt() } else { 1.0 });
///     }
/// });
/// assert_eq!(search.cost_to(|&pos| pos == goal), Some(1.0 + 2_f64.sqrt()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// As [every search](super#panics) does, and on an estimate that is negative or NaN.
///
/// # Cost
/// The same as for [`dijkstra`], counting only the states that the estimate does not rule out.
#[inline]
#[track_caller]
pub fn astar<Sp, C, E, F>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    estimate: E,
    successors: F,
) -> Search<Moves<Sp, C, E>, F>
where
    Sp: Space,
    C: Cost,
    E: FnMut(&Sp::State) -> C,
    F: FnMut(&Sp::State, &mut Moves<Sp, C, E>),
{
    let starts = starts.into_iter().map(|start| (start, C::ZERO));
    Search::new(Moves::new(space, starts, Some(estimate)), successors)
}

/// The type of `next` in the closure of [`dijkstra`] or [`astar`]. The closure pushes a state's
/// successors to it.
///
/// # Panics
/// A push panics on a state outside the space, a negative or NaN cost, and a total that overflows.
pub struct Moves<Sp: Space, C, E = fn(&<Sp as Space>::State) -> C> {
    space: Sp,
    /// For each slot the least total so far, which a push has to beat. It is stored
    /// [`mirrored`](Cost::mirrored), so that the table's zeros stand for states not yet reached.
    least: SlotTable<C>,
    waiting: RadixHeap<Entry<Sp::State, C>>,
    /// A first-in, first-out queue of the states that `push_at` added at the present cost. A cost
    /// such as the highest cell on the path often stays the same over a wide area. Crossing that
    /// area breadth first keeps only the frontier in the queue. The heap returns the latest of
    /// equal states first, so it would hold most of the area at once.
    plateau: VecDeque<Entry<Sp::State, C>>,
    estimate: Option<E>,
    pub(super) cost: C,
    parent: u32,
}

impl<Sp: Space, C: Cost, E: FnMut(&Sp::State) -> C> Moves<Sp, C, E> {
    #[track_caller]
    fn new(
        mut space: Sp,
        starts: impl IntoIterator<Item = (Sp::State, C)>,
        estimate: Option<E>,
    ) -> Self {
        space.begin();
        let least = SlotTable::new(slot_count(&space));
        let (waiting, plateau) = (RadixHeap::new(), VecDeque::new());
        let mut moves = Self { space, least, waiting, plateau, estimate, cost: C::ZERO, parent: 0 };
        moves.extend(starts);
        moves
    }

    /// Adds a successor of the present state, with the `cost` of the move to it. A move of infinite
    /// cost is skipped.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State, cost: C) {
        if let Some(total) = checked_sum(self.cost, cost) {
            self.offer(state, total, false);
        }
    }

    /// Adds a successor of the present state, with the `total` cost of reaching it that way. This is
    /// for costs that are not sums, such as the highest cell on a path, or the time after waiting for
    /// a door.
    ///
    /// The search finds the least totals as long as arriving at a higher [`cost`](Self::cost) never
    /// leads to a lower `total`.
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL, Pos, search::dijkstra};
    /// let heights: Grid<u32> = Grid::parse_digits("091
    ///                                              342")?;
    /// let climb = dijkstra(heights.bounds(), [Pos::new(0, 0)], |&pos, next| {
    ///     for to in heights.neighbours(pos, &ORTHOGONAL) {
    ///         next.push_at(to, heights[to].max(next.cost()));
    ///     }
    /// });
    /// assert_eq!(climb.cost_to(|&pos| pos == Pos::new(0, 2)), Some(4));
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If `total` is below the present [`cost`](Self::cost), is NaN, or is its type's `MAX`.
    ///
    /// It also panics if the search is run by [`best_paths`](Search::best_paths). When costs are
    /// not sums, a cheapest path may pass through a state at more than that state's least cost, and
    /// `best_paths` would miss it. To find all such paths, make the total so far a part of the
    /// state, and [`push`](Self::push) what each move adds to it.
    #[inline]
    #[track_caller]
    pub fn push_at(&mut self, state: Sp::State, total: C) {
        assert!(total >= self.cost, "a total is below the present cost, or not a number");
        assert!(!self.least.forgets(), "`best_paths` needs costs that add up: use `push`");
        let is_on_plateau = total == self.cost && self.estimate.is_none();
        // Adding to zero checks the upper limit, and turns -0.0, which would sort last, into 0.0.
        if let Some(total) = checked_sum(C::ZERO, total) {
            self.offer(state, total, is_on_plateau);
        }
    }

    /// Calls [`push`](Self::push) for each state and cost of `moves`.
    #[inline]
    #[track_caller]
    pub fn extend(&mut self, moves: impl IntoIterator<Item = (Sp::State, C)>) {
        for (state, cost) in moves {
            self.push(state, cost);
        }
    }

    /// The cost of the state whose successors are being pushed.
    pub fn cost(&self) -> C {
        self.cost
    }

    #[inline]
    #[track_caller]
    fn offer(&mut self, state: Sp::State, total: C, is_on_plateau: bool) {
        let slot = slot_of(&mut self.space, &state);
        if self.least.in_array(slot).map_or(true, |least| total < least.mirrored()) {
            self.admit(state, slot, total, is_on_plateau);
        }
    }

    #[track_caller]
    fn admit(&mut self, state: Sp::State, slot: usize, cost: C, is_on_plateau: bool) {
        if Sp::TRACKS {
            let least = self.least.get_mut(slot);
            if cost >= least.mirrored() {
                return;
            }
            *least = cost.mirrored();
        }
        let entry = Entry { state, slot, parent: self.parent, cost };
        if is_on_plateau {
            return self.plateau.push_back(entry);
        }
        let priority = match &mut self.estimate {
            Some(estimate) => checked_sum(cost, estimate(&entry.state)),
            None => Some(cost),
        };
        if let Some(priority) = priority {
            self.waiting.push(priority.rank(), entry);
        }
    }
}

impl<Sp: Space, C: Cost, E: FnMut(&Sp::State) -> C> Queue for Moves<Sp, C, E> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = C;

    #[inline]
    fn pop(&mut self) -> Option<Entry<Sp::State, C>> {
        loop {
            let entry = self.plateau.pop_front().or_else(|| self.waiting.pop())?;
            if Sp::TRACKS {
                let least = self.least.get_mut(entry.slot);
                if least.mirrored() < entry.cost {
                    continue;
                }
                // A later push has to be cheaper by more than a rounding error.
                *least = entry.cost.less_rounding().mirrored();
            }
            self.cost = entry.cost;
            return Some(entry);
        }
    }

    #[inline]
    fn set_parent(&mut self, parent: u32) {
        self.parent = parent;
    }

    fn keep_every_push(&mut self) {
        self.least.forget();
    }

    fn space(&self) -> &Sp {
        &self.space
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
