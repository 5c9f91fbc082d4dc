//! What `--show` and `--svg` draw.

use grid_core::draw::{Look, Picture, Tone};
use nightmare::{Cell, Fuse, Maze, Obstacle, Step, obstacle, reachable, route};

/// A maze, and the way out of it if there is one.
pub struct Solution<'a> {
    maze: &'a Maze,
    fuse: Fuse,
    route: Option<Vec<Step>>,
}

impl<'a> Solution<'a> {
    pub fn new(maze: &'a Maze, fuse: Fuse) -> Self {
        Self { maze, fuse, route: route(maze, fuse) }
    }

    pub fn picture(&self, number: usize) -> Picture {
        let looks = self.maze.cells().map(|&cell| look(cell));
        let picture = Picture::new(&format!("Maze {number}: {}", self.summary()), looks);
        match &self.route {
            Some(route) => picture
                .with_path("route, by minute", route.iter().map(|step| step.pos))
                .with_numbers("fuse left", route.iter().map(|step| (step.pos, step.fuse.into()))),
            None => picture.with_marks("can be reached", reachable(self.maze, self.fuse)),
        }
    }

    /// The route with a line for each minute. It is empty if there is no escape.
    pub fn route_table(&self) -> String {
        let Some(route) = &self.route else { return String::new() };
        let cells = self.maze.cells();
        let mut table = "minute  cell      fuse\n".to_owned();
        for (minute, &Step { pos, fuse }) in route.iter().enumerate() {
            let event = match cells[pos] {
                Cell::Start if minute == 0 => "  start",
                Cell::Reset => "  reset",
                Cell::Exit => "  exit",
                _ => "",
            };
            table += &format!("{minute:>6}  {:<8} {fuse:>5}{event}\n", pos.to_string());
        }
        table
    }

    /// How long the escape takes, or why there is none.
    fn summary(&self) -> String {
        match self.route.as_ref().map(|route| route.len() - 1) {
            Some(1) => return "out in 1 minute".into(),
            Some(minutes) => return format!("out in {minutes} minutes"),
            None => {}
        }
        let needed = match obstacle(self.maze, self.fuse) {
            Some(Obstacle::NoExit) => return "no escape, as there is no exit".into(),
            Some(Obstacle::Walls) => return "no escape, as walls shut off the exit".into(),
            Some(Obstacle::Fuse { shortest: Some(fuse) }) => fuse.minutes().to_string(),
            _ => "no fuse up to 65535".into(),
        };
        format!("no escape, as a fuse of {} is too short; {needed} would do", self.fuse.minutes())
    }
}

fn look(cell: Cell) -> Look {
    match cell {
        Cell::Wall => Look::new('#', "wall", Tone::Solid),
        Cell::Floor => Look::new('.', "floor", Tone::Plain),
        Cell::Start => Look::new('S', "start", Tone::Blue),
        Cell::Exit => Look::new('E', "exit", Tone::Orange),
        Cell::Reset => Look::new('R', "reset", Tone::Yellow),
    }
}
