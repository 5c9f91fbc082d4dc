//! What a finished search knows.

use super::{Path, Space, Trail, Visit, path_along};

/// The least cost of every state that a search reached, from [`Search::distances`](super::Search).
///
/// ```
/// use grid_core::{Grid, ORTHOGONAL, Pos, search::bfs};
/// let map: Grid<char> = "S#.
///                        ..#".parse()?;
/// let distances = bfs(map.bounds(), map.find_all(&'S'), |&pos, next| {
///     next.extend(map.neighbours(pos, &ORTHOGONAL).filter(|&to| map[to] != '#'));
/// })
/// .distances();
/// assert_eq!(distances.get(&Pos::new(1, 1)), Some(2));
/// assert_eq!(distances.get(&Pos::new(0, 2)), None);
/// # Ok::<(), grid_core::ParseError>(())
/// ```
pub struct Distances<Sp: Space, C> {
    space: Sp,
    trail: Trail<Sp::State, C>,
    /// For each slot the number of its last visit, which is the cheapest, or 0.
    numbers: Vec<usize>,
}

impl<Sp: Space, C: Copy> Distances<Sp, C> {
    pub(super) fn new(space: Sp, trail: Trail<Sp::State, C>) -> Self {
        let mut numbers = vec![0; space.slots()];
        for (entry, number) in trail.iter().zip(1..) {
            if let Some(slot) = space.find(&entry.state) {
                numbers[slot] = number;
            }
        }
        Self { space, trail, numbers }
    }

    /// The least cost of `state`, if it was reached, in constant time.
    pub fn get(&self, state: &Sp::State) -> Option<C> {
        Some(self.trail[self.number_of(state)? - 1].cost)
    }

    /// A cheapest path to `state`, if it was reached, in time linear in its length.
    pub fn path_to(&self, state: &Sp::State) -> Option<Path<Sp::State, C>> {
        Some(path_along(&self.trail, self.number_of(state)?))
    }

    /// Every state that was reached, once, in the order of the search.
    pub fn iter(&self) -> impl Iterator<Item = Visit<Sp::State, C>> + '_ {
        self.trail.iter().zip(1..).filter_map(|(entry, number)| {
            let is_last = self.number_of(&entry.state).is_none_or(|last| last == number);
            is_last.then(|| Visit { state: entry.state.clone(), cost: entry.cost })
        })
    }

    fn number_of(&self, state: &Sp::State) -> Option<usize> {
        Some(self.numbers[self.space.find(state)?]).filter(|&number| number > 0)
    }
}
