//! All cheapest paths at once.

use super::slot_table::SlotTable;
use super::space::slot_count;
use super::{Cost, Entry, Queue, Search, Space};
use std::fmt;

/// Every cheapest path to a goal, from [`Search::best_paths`].
///
/// Paths are told apart by their states. But if the closure pushes the same successor twice, that
/// counts as two different moves.
#[derive(Clone, Debug)]
pub struct BestPaths<S, C> {
    /// The cost of each of the paths.
    pub cost: C,
    /// Every state on any of them, once, in the order of the search.
    pub states: Vec<S>,
    /// The starts, the goals and the moves all refer to states by their indices in `states`.
    starts: Vec<usize>,
    goals: Vec<usize>,
    moves: Predecessors,
}

/// Why [`BestPaths`] has no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountError {
    /// The count does not fit a `u64`.
    Overflow,
    /// Moves that cost nothing form a loop, which a path may go round any number of times.
    Endless,
}

/// For each state, the states that have a move to it.
#[derive(Clone, Debug, Default)]
struct Predecessors {
    /// Each state's predecessors form a linked list in `links`. This holds the head of each list,
    /// as an index plus 1, or 0 for an empty list.
    latest: Vec<u32>,
    links: Vec<Link>,
}

#[derive(Clone, Debug)]
struct Link {
    from: u32,
    earlier: u32,
}

impl Predecessors {
    fn add(&mut self, from: usize, to: usize) {
        self.links.push(Link { from: from as u32, earlier: self.latest[to] });
        self.latest[to] = self.links.len().try_into().expect("there are too many moves");
    }

    fn before(&self, to: usize) -> impl Iterator<Item = usize> + '_ {
        let link = |number: u32| self.links.get((number as usize).wrapping_sub(1));
        std::iter::successors(link(self.latest[to]), move |later| link(later.earlier))
            .map(|link| link.from as usize)
    }
}

impl<Q: Queue, F: FnMut(&Q::State, &mut Q)> Search<Q, F> {
    /// All cheapest paths to the states for which `is_goal` holds, without listing them.
    ///
    /// ```
    /// use grid_core::{Grid, ORTHOGONAL, search::bfs};
    /// let maze: Grid<char> = "S...
    ///                         ..E.".parse()?;
    /// let search = bfs(maze.bounds(), maze.find_all(&'S'), |&pos, next| {
    ///     next.extend(maze.neighbours(pos, &ORTHOGONAL));
    /// });
    /// let best = search.best_paths(|&pos| maze[pos] == 'E').unwrap();
    /// assert_eq!((best.cost, best.states.len(), best.count()), (3, 6, Ok(3)));
    /// # Ok::<(), grid_core::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the search has already been iterated, its space is [`Untracked`](super::Untracked), or its
    /// closure calls [`push_at`](super::Moves::push_at).
    ///
    /// # Cost
    /// Time is that of a search of every state that costs no more than the goal. It keeps those
    /// states, and eight bytes for each move that reaches a state at that state's least cost.
    #[track_caller]
    pub fn best_paths(
        mut self,
        mut is_goal: impl FnMut(&Q::State) -> bool,
    ) -> Option<BestPaths<Q::State, Q::Cost>> {
        self.assert_fresh();
        assert!(Q::Space::TRACKS, "best paths need a space that tells states apart");
        self.queue.keep_every_push();
        let mut all = BestPaths::new();
        let mut costs: Vec<Q::Cost> = Vec::new();
        // Visits are numbered from 1, so 0 means that the slot's state has not been visited.
        let mut visit_of = SlotTable::<u32>::new(slot_count(self.queue.space()));
        while let Some(Entry { state, slot, parent, cost }) = self.queue.pop() {
            if cost.less_rounding() > all.cost {
                break;
            }
            let visit = visit_of.get_mut(slot);
            // Only A* can come back to a state at a lower cost, which then counts as a new visit.
            if *visit == 0 || cost < costs[*visit as usize - 1].less_rounding() {
                costs.push(cost);
                *visit = costs.len().try_into().expect("there are too many states");
                all.moves.latest.push(0);
                if is_goal(&state) {
                    all.goals.push(all.states.len());
                    all.cost = if cost < all.cost { cost } else { all.cost };
                }
                self.queue.set_parent(*visit);
                (self.successors)(&state, &mut self.queue);
                all.states.push(state);
            }
            let to = *visit as usize - 1;
            match parent {
                // This entry reaches the state at more than its least cost, so it is on no cheapest
                // path. That holds even if the entry is a start.
                _ if cost.less_rounding() > costs[to] => {}
                0 => all.starts.push(to),
                _ => all.moves.add(parent as usize - 1, to),
            }
        }
        all.starts.sort();
        all.starts.dedup();
        (!all.goals.is_empty()).then(|| all.leading_to_goals())
    }
}

impl<S, C: Cost> BestPaths<S, C> {
    fn new() -> Self {
        Self {
            cost: C::UNREACHED,
            states: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            moves: Predecessors::default(),
        }
    }

    /// Drops the states that lead to no goal, and renumbers the rest.
    fn leading_to_goals(self) -> Self {
        let mut is_kept = vec![false; self.states.len()];
        let mut pending = self.goals.clone();
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut is_kept[state], true) {
                pending.extend(self.moves.before(state));
            }
        }
        let mut kept = Self { cost: self.cost, ..Self::new() };
        let mut new_index = Vec::with_capacity(is_kept.len());
        for (state, &is_kept) in self.states.into_iter().zip(&is_kept) {
            new_index.push(kept.states.len());
            kept.states.extend(is_kept.then_some(state));
        }
        kept.moves.latest = vec![0; kept.states.len()];
        for to in (0..is_kept.len()).filter(|&to| is_kept[to]) {
            self.moves.before(to).for_each(|from| kept.moves.add(new_index[from], new_index[to]));
        }
        let renumber = |states: Vec<usize>| {
            states.into_iter().filter(|&old| is_kept[old]).map(|old| new_index[old]).collect()
        };
        Self { starts: renumber(self.starts), goals: renumber(self.goals), ..kept }
    }

    /// How many paths there are.
    ///
    /// # Cost
    /// Time is linear in the states and moves on the paths.
    pub fn count(&self) -> Result<u64, CountError> {
        self.count_by(u64::checked_add)
    }

    /// How many paths there are, modulo `modulus`. It never overflows.
    ///
    /// # Panics
    /// If `modulus` is 0.
    #[track_caller]
    pub fn count_modulo(&self, modulus: u64) -> Result<u64, CountError> {
        assert!(modulus > 0, "the modulus is 0");
        self.count_by(|a, b| Some(((u128::from(a) + u128::from(b)) % u128::from(modulus)) as u64))
    }

    /// Counts the ways from each state to a goal, working backwards in topological order. A state
    /// that is never ready to be counted lies on a loop or leads to one.
    fn count_by(&self, add: impl Fn(u64, u64) -> Option<u64>) -> Result<u64, CountError> {
        let mut undone_after = vec![0_u32; self.states.len()];
        self.moves.links.iter().for_each(|link| undone_after[link.from as usize] += 1);
        let mut ways = vec![Some(0); self.states.len()];
        self.goals.iter().for_each(|&goal| ways[goal] = Some(1));
        let mut ready = self.goals.clone();
        ready.retain(|&goal| undone_after[goal] == 0);
        while let Some(to) = ready.pop() {
            for from in self.moves.before(to) {
                ways[from] = ways[from].zip(ways[to]).and_then(|(a, b)| add(a, b));
                undone_after[from] -= 1;
                ready.extend((undone_after[from] == 0).then_some(from));
            }
        }
        if undone_after.iter().any(|&count| count > 0) {
            return Err(CountError::Endless);
        }
        self.starts
            .iter()
            .try_fold(0, |sum, &start| add(sum, ways[start]?))
            .ok_or(CountError::Overflow)
    }
}

impl fmt::Display for CountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "there are more cheapest paths than a u64 holds",
            Self::Endless => "a loop of free moves makes the cheapest paths endless",
        })
    }
}

impl std::error::Error for CountError {}
