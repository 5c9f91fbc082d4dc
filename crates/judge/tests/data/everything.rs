//! A puzzle's library that uses every part of `grid-core`, and `judge-io`'s short calls. It checks
//! itself, and then gives the sample's answer.

use grid_core::draw::{Look, Picture, Tone, svg_sheet};
use grid_core::search::*;
use grid_core::*;
use judge_io::{Error, Input, Output};

const MAZE: &str = "S.#T\n.##.\n....";
const START: Pos = Pos::new(0, 0);
const GOAL: Pos = Pos::new(0, 3);

/// Reads the input and writes the answer.
pub fn answer(_: &mut Input, output: &mut Output) -> Result<(), Error> {
    let maze: Grid<char> = MAZE.parse().unwrap();
    places(maze.bounds());
    grids(&maze);
    tables();
    sets(&maze);
    pictures(&maze);
    union_find(maze.bounds());
    reading()?;
    ragged_map()?;
    writing()?;
    output.line_or(searches(&maze), -1)
}

fn places(bounds: Bounds) {
    assert_eq!(START + Offset::RIGHT * 3, GOAL);
    assert_eq!(GOAL - START, -Offset::LEFT.turn_left().turn_right() * 3);
    assert!(matches!(GOAL - Pos::new(0, 2), Offset::RIGHT));
    assert_eq!((START.manhattan(GOAL), START.chebyshev(GOAL)), (3, 3));
    assert_eq!(bounds.neighbours(START, &KNIGHT).count(), 2);
    assert_eq!(bounds.neighbours(GOAL, &HEX).count(), 3);
    assert_eq!(bounds.positions().rev().next(), Some(Pos::new(2, 3)));
    assert_eq!(bounds.ray(START, DIAGONAL[1]).count(), 2);
    assert_eq!(bounds.wrapping_step(START, Offset::LEFT, Wrap::Both), Some(GOAL));
    assert!(bounds.corners().iter().all(|&corner| bounds.is_edge(corner)));
    assert_eq!(Bounds3::new(2, 2, 2).neighbours(Pos3::new(0, 0, 0)).count(), 3);
    assert_eq!(*Cycle::find(0, |&n| (n + 1) % 5).after(12), 2);
}

fn grids(maze: &Grid<char>) {
    assert_eq!(maze.rotate_right().rotate_left().to_string(), MAZE);
    assert_eq!(maze.find_unique(&'x'), Err(MarkerError::Missing));
    assert_eq!(maze.column(2).collect::<String>(), "##.");
    let digits = sections("a\n\n12\n34")[1].read(Grid::<u8>::parse_digits).unwrap();
    let all = Rect { top_left: START, bottom_right: Pos::new(1, 1) };
    assert_eq!((digits.sums().unwrap().over(all), all.size()), (10, digits.bounds()));
    assert_eq!(Grid::parse_words("1 2\n3 4", |word| word.parse().ok()).unwrap(), digits);
    assert_eq!(Grid::from_rows([[1, 2], [3, 4]]).unwrap(), digits);
    assert_eq!(Grid::parse_padded("a\nbc", Some).unwrap().to_string(), "a \nbc");
    assert!(Grid::parse_verbatim("a\nbc", Some).unwrap_err().to_string().contains('2'));
    let walls = Plane::from_grid(maze, |&cell| (cell == '#').then_some(cell));
    assert_eq!(walls.bounds().unwrap().size(), Bounds::new(2, 2));
}

fn tables() {
    let mut layers = Differences::new(Bounds::new(2, 3));
    layers.add((.., 1..), 2);
    let mut table = layers.into_grid();
    table.fill((1..=1, ..2), 5);
    assert_eq!(table.crop((1.., ..)).row(0), [5, 5, 2]);
    assert_eq!((table.get_or(START, (1, 0), 9), table.get_or((0, 0), Offset::UP, 9)), (5, 9));
    assert_eq!(table.padded(1).sums().unwrap().over((0..2, ..=2)), 6);
}

fn sets(maze: &Grid<char>) {
    let all = |wanted| BitGrid::from_grid(maze, |&cell| cell == wanted);
    let open = !all('#');
    assert_eq!(all('S').steps_to(&all('T'), &KING, &open), Some(5));
    assert_eq!(all('S').distances(&ORTHOGONAL, &open).path_to(&GOAL).unwrap().cost, 7);
    assert_eq!(all('S').flood(&ORTHOGONAL, &open), open);
    assert_eq!((&all('S').slide(&ORTHOGONAL, &open) & &all('.')).count(), 3);
    assert_eq!((all('S').step(&KING) - &all('S').shift(Offset::DOWN)).count(), 2);
    let walls = all('#').regions(&ORTHOGONAL);
    let wall = walls.iter().next().unwrap();
    assert_eq!((wall.area(), wall.perimeter(), wall.sides()), (3, 8, 6));
    assert_eq!(BitGrid::full(maze.bounds()).count(), 12);
    let steps = maze.distances([START], &ORTHOGONAL, |&cell| cell != '#');
    assert_eq!(steps.path_to(&GOAL).unwrap().spell("UDLR"), "DDRRRUU");
    assert_eq!(steps.to_grid(-1).row(0), [0, 1, -1, 7]);
    assert_eq!(maze.regions(&ORTHOGONAL).len(), 5);

    let mut next = Frontier::new(maze.bounds(), []);
    Frontier::from(&all('S')).step(&ORTHOGONAL, &mut all('.'), &mut next);
    assert_eq!(next.count(), 2);
    Slider::new(&KING).slide(&mut next, [&open], &mut all('T'));
    assert!(next.is_empty());
    assert_eq!((Bitboard::only(START).orthogonal_step() | Bitboard(1)).iter().count(), 3);
}

fn union_find(bounds: Bounds) {
    let mut cells = UnionFind::new(bounds);
    let joins = bounds.adjacent_pairs().filter_map(|(a, b)| cells.union(a, b)).count();
    assert_eq!((joins, cells.size(START)), (11, 12));
    assert_eq!(cells.find(START), cells.find(GOAL));
}

fn reading() -> Result<(), Error> {
    let mut input = Input::new("-1 0.5 word x  4 5  1 4  ab cd  6 7  8 9  e f\n1 2 3".as_bytes());
    assert_eq!(input.read::<(i8, f64, String, char)>()?, (-1, 0.5, "word".into(), 'x'));
    assert_eq!((input.read_vec::<u64>(2)?, input.pos1()?), (vec![4, 5], GOAL));
    assert_eq!(input.grid(2, 2)?.find_unique(&'a')?, START);
    assert_eq!(input.number_grid::<u8>(1, 2)?.row(0), [6, 7]);
    let [low, high]: [u8; 2] = input.read()?;
    assert_eq!((low, high), (8, 9));
    let mut tower = input.grid3(2, 1, 1)?;
    let top = tower.find_unique(&'f')?;
    tower[top] = 'e';
    assert!(tower.neighbours(top).chain([top]).eq(tower.find_all(&'e')));
    assert_eq!(input.line_of::<u8>()?, [1, 2, 3]);
    assert!(!input.has_word()?);
    let mut input = Input::new("ab\n\nc\nd\n".as_bytes());
    assert_eq!(input.byte_grid(1, 2)?.row(0), b"ab");
    assert_eq!(input.next_grid()?.to_string(), "c\nd");
    Ok(())
}

fn writing() -> Result<(), Error> {
    let mut digits = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    digits[(0, 0)] = digits.height() + digits.width();
    digits.rows_mut().for_each(|row| row.reverse());
    let right = digits.crop(Rect { top_left: Pos::from((0, 1)), bottom_right: Pos::new(1, 1) });
    let mut printed = Vec::new();
    let mut output = Output::new(&mut printed);
    writeln!(output, "Case #{}:", 1)?;
    output.lines_of(digits.rows().chain(right.rows()))?;
    drop(output);
    assert_eq!(printed, b"Case #1:\n2 4\n4 3\n4\n3\n");
    Ok(())
}

fn pictures(maze: &Grid<char>) {
    let picture = Picture::new("A maze", maze.map(|&cell| Look::new(cell, "cell", Tone::Plain)));
    let picture = picture.with_marks("none", BitGrid::new(maze.bounds())).with_path("way", [START]);
    assert!(picture.to_string().contains('T') && svg_sheet(&[picture]).contains("A maze"));
}

fn ragged_map() -> Result<(), Error> {
    let mut input = Input::new("L2 \n#\n. #\n".as_bytes());
    let steps: usize = input.read::<String>()?[1..].parse()?;
    let mut map = Grid::parse_padded(&input.rest()?, Some)?;
    let below = map.step(START, Offset::DOWN).ok_or("no second row")?;
    for pos in map.positions().take(1) {
        for to in map.ray(pos, Offset::RIGHT) {
            map[to] = map[below];
        }
    }
    map.row_mut(1).reverse();
    map.paste((1, 1), &map.crop((..1, ..1)));
    assert!(map.columns().map(String::from_iter).eq(["##", ".#", ".."]));
    assert!(map < map.transpose() && Offset::new(-1, 1).manhattan() == steps);
    assert!(Input::new("# \n  \n##".as_bytes()).next_grid()?.height() == 3);
    Ok(())
}

fn searches(maze: &Grid<char>) -> Option<usize> {
    let bounds = maze.bounds();
    let around = |pos| maze.neighbours(pos, &ORTHOGONAL).filter(|&to| maze[to] != '#');
    let is_goal = |pos: &Pos| *pos == GOAL;
    let free = zero_one(Hashed::new(), [START], |&pos, next| {
        next.extend(around(pos).map(|to| (to, usize::from(to.row == 2))));
    });
    assert_eq!(free.path_to(is_goal).unwrap().cost, 4);
    let costly = dijkstra((bounds, 0..=1, ['a']), [(START, 0, 'a')], |&(pos, ..), next| {
        next.extend(around(pos).map(|to| ((to, 1, 'a'), 3_u64)));
    });
    assert_eq!(costly.best_paths(|(pos, ..)| is_goal(pos)).unwrap().count(), Ok(1));
    let lowest_row = dijkstra(bounds, [START], |&pos, next| {
        around(pos).for_each(|to| next.push_at(to, to.row.max(next.cost())));
    });
    assert_eq!(lowest_row.cost_to(is_goal), Some(2));
    let head_start = dijkstra_from(bounds, [(START, 9), (START, 2)], |&pos, next| {
        next.extend(around(pos).map(|to| (to, 1)));
    });
    assert_eq!(head_start.cost_to(is_goal), Some(9));
    let mut reused = Reused::new(bounds);
    let guided = astar(&mut reused, [START], |pos| pos.manhattan(GOAL) as f64, |&pos, next| {
        next.extend(around(pos).map(|to| (to, 1.5)));
    });
    assert_eq!(guided.cost_to(is_goal), Some(10.5));
    assert_eq!(bfs(Untracked::new(), [0], |&n, next| next.extend((n < 4).then_some(n + 1))).count(), 5);
    assert_eq!(components(bounds, [START, GOAL], |&pos, next| next.extend(around(pos))).len(), 1);
    bfs(bounds, [START], |&pos, next| next.extend(around(pos))).distances().get(&GOAL)
}
