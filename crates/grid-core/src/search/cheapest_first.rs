//! Search in which moves have any cost: Dijkstra's, and A*.

use super::cost::checked_sum;
use super::radix_heap::RadixHeap;
use super::{Cost, Entry, Queue, Search, Space, entry_of};
use crate::push_if;
use std::hint::select_unpredictable;

/// Dijkstra's search: each move has a [`Cost`] of 0 or more. Time is O(moves × log of the largest
/// total), and a dense space takes one cost a state.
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
#[inline(always)]
pub fn dijkstra<Sp: Space, C: Cost, F: FnMut(&Sp::State, &mut Moves<Sp, C>)>(
    space: Sp,
    starts: impl IntoIterator<Item = Sp::State>,
    successors: F,
) -> Search<Moves<Sp, C>, F> {
    Search::new(Moves::new(space, starts, None), successors)
}

/// A*: [`dijkstra`], steered by an `estimate` of the cost that remains from a state.
///
/// The estimate must never be too high, so it is 0 at a goal. States come in order of cost plus
/// estimate. If one move can lower the estimate by more than it costs, a state may come again at a
/// lower cost; the cost at the goal is still the least.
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
#[inline(always)]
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
    Search::new(Moves::new(space, starts, Some(estimate)), successors)
}

/// Where the closure of [`dijkstra`] or [`astar`] pushes successors.
pub struct Moves<Sp: Space, C, E = fn(&<Sp as Space>::State) -> C> {
    space: Sp,
    least: Vec<C>,
    /// What is not yet in `waiting`. Unlike a heap, a list can be pushed to without a branch.
    fresh: Vec<Entry<Sp::State, C>>,
    /// Boxed, so that the other fields can stay in registers.
    waiting: Box<RadixHeap<Entry<Sp::State, C>>>,
    estimate: Option<E>,
    cost: C,
    parent: usize,
}

impl<Sp: Space, C: Cost, E: FnMut(&Sp::State) -> C> Moves<Sp, C, E> {
    #[inline(always)]
    fn new(space: Sp, starts: impl IntoIterator<Item = Sp::State>, estimate: Option<E>) -> Self {
        let (least, waiting) = (vec![C::UNREACHED; space.slots()], Box::new(RadixHeap::new()));
        let mut moves =
            Self { space, least, fresh: Vec::new(), waiting, estimate, cost: C::ZERO, parent: 0 };
        moves.extend(starts.into_iter().map(|start| (start, C::ZERO)));
        moves
    }

    /// Offers a state one move on, with the `cost` of that move.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, state: Sp::State, cost: C) {
        let cost = checked_sum(self.cost, cost);
        let is_cheaper = self.least(&state).is_none_or(|least| {
            let before = *least;
            *least = select_unpredictable(cost < before, cost, before);
            cost < before
        });
        push_if(is_cheaper, &mut self.fresh, Entry { state, cost, parent: self.parent });
    }

    /// [`push`](Self::push) for each state and cost of `moves`.
    #[inline(always)]
    pub fn extend(&mut self, moves: impl IntoIterator<Item = (Sp::State, C)>) {
        moves.into_iter().for_each(|(state, cost)| self.push(state, cost));
    }

    /// The cost of the state whose successors are being pushed.
    pub fn cost(&self) -> C {
        self.cost
    }

    #[inline]
    fn least(&mut self, state: &Sp::State) -> Option<&mut C> {
        entry_of(&mut self.space, state, &mut self.least, C::UNREACHED)
    }
}

impl<Sp: Space, C: Cost, E: FnMut(&Sp::State) -> C> Queue for Moves<Sp, C, E> {
    type State = Sp::State;
    type Space = Sp;
    type Cost = C;

    #[inline(always)]
    fn pop_entry(&mut self, number: usize) -> Option<Entry<Sp::State, C>> {
        loop {
            // Nothing fresh is cheaper than a tie, so it can wait. A* needs it to head for its goal.
            if self.estimate.is_some() || !self.waiting.has_tie() {
                for entry in self.fresh.drain(..) {
                    let rest = self.estimate.as_mut().map_or(C::ZERO, |rest| rest(&entry.state));
                    self.waiting.push(checked_sum(entry.cost, rest).rank(), entry);
                }
            }
            let entry = self.waiting.pop()?;
            if self.least(&entry.state).is_none_or(|least| *least == entry.cost) {
                (self.cost, self.parent) = (entry.cost, number);
                return Some(entry);
            }
        }
    }

    fn into_space(self) -> Sp {
        self.space
    }
}
