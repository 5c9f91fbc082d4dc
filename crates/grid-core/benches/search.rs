//! Each search beside `pathfinding`'s: the same grid, the same moves, and a check of the answer.

use divan::Bencher;
use grid_core::{BitGrid, Bounds, Grid, ORTHOGONAL, Pos, search};
use pathfinding::prelude as peer;

const START: Pos = Pos::new(0, 0);

/// Tolls from 1 to 9, with 0 for the fifth of the cells that are walls.
struct Map {
    tolls: Grid<u8>,
    goal: Pos,
}

impl Map {
    fn new(side: usize) -> Self {
        let (mut rng, goal) = (fastrand::Rng::with_seed(4), Pos::new(side - 1, side - 1));
        let tolls = Grid::from_fn(Bounds::new(side, side), |pos| {
            let near_an_end = pos.chebyshev(START).min(pos.chebyshev(goal)) < 5;
            if rng.u8(..5) > 0 || near_an_end { rng.u8(1..=9) } else { 0 }
        });
        Self { tolls, goal }
    }

    fn steps(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        self.tolls.neighbours(pos, &ORTHOGONAL).filter(|&to| self.tolls[to] > 0)
    }

    fn moves(&self, pos: Pos) -> impl Iterator<Item = (Pos, u32)> {
        self.steps(pos).map(|to| (to, u32::from(self.tolls[to])))
    }

    /// The extra state is whether the tolls paid so far are odd.
    fn steps_with_parity(&self, (pos, odd): (Pos, u8)) -> impl Iterator<Item = (Pos, u8)> {
        self.steps(pos).map(move |to| (to, (odd + self.tolls[to]) % 2))
    }

    fn estimate(&self, pos: &Pos) -> u32 {
        pos.manhattan(self.goal) as u32
    }
}

/// Both libraries at one size run back to back, so that they meet the machine in the same state.
macro_rules! contest {
    ($name:ident, $ours:expr, $theirs:expr) => {
        #[divan::bench_group(sample_count = 10, min_time = 1, max_time = 5)]
        mod $name {
            use super::*;

            const OURS: fn(&Map) -> usize = $ours;
            const THEIRS: fn(&Map) -> usize = $theirs;

            #[divan::bench(consts = [300, 3000], args = ["grid-core", "pathfinding"])]
            fn side<const SIDE: usize>(bencher: Bencher, library: &str) {
                let map = Map::new(SIDE);
                let search = if library == "grid-core" {
                    assert_eq!(OURS(&map), THEIRS(&map));
                    OURS
                } else {
                    THEIRS
                };
                bencher.bench(|| search(&map));
            }
        }
    };
}

fn peer_steps(map: &Map) -> usize {
    peer::bfs(&START, |&pos| map.steps(pos), |&pos| pos == map.goal).unwrap().len() - 1
}

fn peer_steps_with_parity(map: &Map) -> usize {
    let is_goal = |&state: &(Pos, u8)| state == (map.goal, 1);
    peer::bfs(&(START, 0), |&state| map.steps_with_parity(state), is_goal).unwrap().len() - 1
}

contest!(
    breadth_first,
    |map| {
        let search =
            search::bfs(map.tolls.bounds(), [START], |&pos, next| next.extend(map.steps(pos)));
        search.cost_to(|&pos| pos == map.goal).unwrap()
    },
    peer_steps
);

contest!(
    breadth_first_push_if,
    |Map { tolls, goal }| {
        let search = search::bfs(tolls.bounds(), [START], |&pos, next| {
            tolls.neighbours(pos, &ORTHOGONAL).for_each(|to| next.push_if(tolls[to] > 0, to));
        });
        search.cost_to(|pos| pos == goal).unwrap()
    },
    peer_steps
);

// Calling `steps` here too would make the compiler share its loop with `breadth_first`'s, and slow
// both. The crate's page states that cost.
contest!(
    breadth_first_with_path,
    |Map { tolls, goal }| {
        let search = search::bfs(tolls.bounds(), [START], |&pos, next| {
            next.extend(tolls.neighbours(pos, &ORTHOGONAL).filter(|&to| tolls[to] > 0));
        });
        search.path_to(|pos| pos == goal).unwrap().states.len() - 1
    },
    peer_steps
);

contest!(
    extra_state,
    |map| {
        let search = search::bfs((map.tolls.bounds(), 0..2), [(START, 0)], |&state, next| {
            next.extend(map.steps_with_parity(state));
        });
        search.cost_to(|&state| state == (map.goal, 1)).unwrap()
    },
    peer_steps_with_parity
);

contest!(
    extra_state_push_if,
    |Map { tolls, goal }| {
        let search = search::bfs((tolls.bounds(), 0..2), [(START, 0)], |&(pos, odd), next| {
            let steps = tolls.neighbours(pos, &ORTHOGONAL);
            steps.for_each(|to| next.push_if(tolls[to] > 0, (to, (odd + tolls[to]) % 2)));
        });
        search.cost_to(|&state| state == (*goal, 1)).unwrap()
    },
    peer_steps_with_parity
);

contest!(
    dijkstra,
    |map| {
        let search =
            search::dijkstra(map.tolls.bounds(), [START], |&pos, next| next.extend(map.moves(pos)));
        search.cost_to(|&pos| pos == map.goal).unwrap() as usize
    },
    |map| peer::dijkstra(&START, |&pos| map.moves(pos), |&pos| pos == map.goal).unwrap().1 as usize
);

contest!(
    astar,
    |map| {
        let (space, estimate) = (map.tolls.bounds(), |pos: &Pos| map.estimate(pos));
        let search =
            search::astar(space, [START], estimate, |&pos, next| next.extend(map.moves(pos)));
        search.cost_to(|&pos| pos == map.goal).unwrap() as usize
    },
    |map| {
        let found = peer::astar(
            &START,
            |&pos| map.moves(pos),
            |pos| map.estimate(pos),
            |&pos| pos == map.goal,
        );
        found.unwrap().1 as usize
    }
);

contest!(
    flood,
    |map| {
        let open = BitGrid::from_grid(&map.tolls, |&toll| toll > 0);
        BitGrid::from_positions(open.bounds(), [START]).flood(&ORTHOGONAL, &open).count()
    },
    |map| peer::bfs_reach(START, |&pos| map.steps(pos)).count()
);

fn main() {
    divan::main();
}
