//! `Debug` for the search types. It is not derived, because their closures cannot be shown and their
//! tables are not worth showing.

use super::{Distances, Moves, Search, Space, Steps, ZeroOneMoves};
use std::fmt::{Debug, Formatter, Result};

impl<Q: Debug, F> Debug for Search<Q, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Search").field("next", &self.queue).finish_non_exhaustive()
    }
}

impl<Sp: Space> Debug for Steps<Sp> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Steps").field("cost", &self.cost()).finish_non_exhaustive()
    }
}

impl<Sp: Space> Debug for ZeroOneMoves<Sp> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("ZeroOneMoves").field("cost", &self.cost()).finish_non_exhaustive()
    }
}

impl<Sp: Space, C: Debug, E> Debug for Moves<Sp, C, E> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Moves").field("cost", &self.cost).finish_non_exhaustive()
    }
}

/// Lists each state that was reached, with its cost.
impl<Sp: Space, C: Copy + Debug> Debug for Distances<Sp, C>
where
    Sp::State: Debug,
{
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_map().entries(self.iter().map(|visit| (visit.state, visit.cost))).finish()
    }
}
