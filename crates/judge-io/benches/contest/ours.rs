//! The problems, solved with the prelude.

use judge_io::prelude::*;

/// The length of a shortest route from `S` to `T`, and its steps as letters.
pub fn route(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let maze = input.grid(rows, cols)?;
    let steps = maze.distances(maze.find_all(&'S'), &ORTHOGONAL, |&cell| cell != '#');
    let Some(path) = steps.path_to(maze.find_unique(&'T')?) else { return output.line(-1) };
    output.line(path.cost)?;
    output.line(path.spell("UDLR"))
}

/// The fewest moves of a knight from `S` to `T`.
pub fn knight(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let board = input.grid(rows, cols)?;
    let search = bfs(board.bounds(), board.find_all(&'S'), |&from, next| {
        next.extend(board.neighbours(from, &KNIGHT).filter(|&to| board[to] != '#'));
    });
    output.line_or(search.cost_to(|&pos| board[pos] == 'T'), -1)
}

/// The fewest walls to break on the way from `S` to `T`.
pub fn walls(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let maze = input.grid(rows, cols)?;
    let search = zero_one(maze.bounds(), maze.find_all(&'S'), |&from, next| {
        for to in maze.neighbours(from, &ORTHOGONAL) {
            next.push(to, (maze[to] == '#').into());
        }
    });
    output.line_or(search.cost_to(|&pos| maze[pos] == 'T'), -1)
}

/// The lowest level of water at which one can swim from the first corner to the last.
pub fn flood(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let heights = input.number_grid::<u32>(rows, cols)?;
    let search = dijkstra(heights.bounds(), [Pos::new(0, 0)], |&from, next| {
        for to in heights.neighbours(from, &ORTHOGONAL) {
            next.push_at(to, heights[to].max(next.cost()));
        }
    });
    output.line_or(search.cost_to(|&pos| pos == Pos::new(rows - 1, cols - 1)), -1)
}

/// The least cost of joining all cells, where a pipe costs the difference in height.
pub fn pipes(input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let (rows, cols) = input.read()?;
    let heights = input.number_grid::<u32>(rows, cols)?;
    let pairs = heights.bounds().adjacent_pairs();
    let mut pipes: Vec<_> = pairs.map(|(a, b)| (heights[a].abs_diff(heights[b]), a, b)).collect();
    pipes.sort_unstable_by_key(|pipe| pipe.0);
    let mut sets = UnionFind::new(heights.bounds());
    let laid = pipes.into_iter().filter(|&(_, a, b)| sets.union(a, b).is_some());
    output.line(laid.map(|pipe| u64::from(pipe.0)).sum::<u64>())
}
