//! The command's options, and what it prints when they ask for more than the judge's output.

mod json;
mod picture;

use grid_core::draw::{Picture, svg_sheet};
use judge_io::cli::{Flag, Views, drawn, note, write_file};
use judge_io::{Error, Input, Output};
use nightmare::{Fuse, Maze, Mazes, solve, walk};
use picture::Solution;

/// The longest sides of a maze that `--show` and `--svg` draw.
const SHOW_SIDE: usize = 100;
const SVG_SIDE: usize = 300;
/// The most mazes that `--svg` draws on its one sheet.
const SHEET_MAZES: usize = 100;

pub struct Options {
    pub fuse: Fuse,
    pub views: Views,
    /// The only maze to answer, counted from 1.
    maze: Option<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self { fuse: Fuse::JUDGE, views: Views::default(), maze: None }
    }
}

impl Options {
    pub fn take(&mut self, flag: &mut Flag) -> Result<(), Error> {
        match flag.name() {
            "fuse" => self.fuse = Fuse::new(flag.number(1..=u16::MAX)?).expect("at least 1"),
            "maze" => self.maze = Some(flag.number(1..=usize::MAX)?),
            _ => self.views.take(flag)?,
        }
        Ok(())
    }

    /// Whether only the judge's output is wanted, for every maze.
    pub fn is_plain(&self) -> bool {
        self.views == Views::default() && self.maze.is_none()
    }
}

/// Reads the input, and answers the chosen mazes in each form that the options ask for.
pub fn explain(options: &Options, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let mut sheet = Vec::new();
    let mut number = 0;
    let answered = Mazes::new(input).try_for_each(|maze| {
        let maze = maze?;
        number += 1;
        if options.maze.is_none_or(|wanted| wanted == number) {
            sheet.extend(show(options, &maze, number, output)?);
        }
        Ok::<_, Error>(())
    });
    // The mazes before a bad one keep their pictures, as they keep their answers.
    let saved = match &options.views.svg {
        Some(path) if !sheet.is_empty() => write_file(path, &svg_sheet(&sheet)),
        _ => Ok(()),
    };
    answered.and(saved)?;
    match options.maze {
        Some(wanted) if wanted > number => {
            Err(Error::Usage(format!("--maze {wanted}: the input's last maze is number {number}")))
        }
        _ => Ok(()),
    }
}

/// Prints one maze's answer. It returns the maze's picture if that belongs on the sheet of `--svg`.
fn show(
    options: &Options,
    maze: &Maze,
    number: usize,
    output: &mut Output,
) -> Result<Option<Picture>, Error> {
    let Options { fuse, views, .. } = options;
    if views.json {
        json::write(walk(maze, *fuse), output)?;
    } else {
        output.line_or(solve(maze, *fuse), -1)?;
    }
    let place = if options.maze.is_some() { 1 } else { number };
    if views.svg.is_some() && place == SHEET_MAZES + 1 {
        note(format_args!("--svg draws only the first {SHEET_MAZES} mazes; --maze picks another"));
    }
    let is_shown = views.show && fits(maze, number, "--show", SHOW_SIDE);
    let is_saved =
        views.svg.is_some() && place <= SHEET_MAZES && fits(maze, number, "--svg", SVG_SIDE);
    if !is_shown && !is_saved {
        return Ok(None);
    }
    let solution = Solution::new(maze, *fuse);
    let picture = solution.picture(number);
    if is_shown {
        writeln!(output, "{}{}", drawn(picture.side_by_side()), solution.route_table())?;
    }
    Ok(is_saved.then_some(picture))
}

/// Whether `maze` is small enough for `flag` to draw. If it is not, a note says so.
fn fits(maze: &Maze, number: usize, flag: &str, side: usize) -> bool {
    let bounds = maze.bounds();
    let fits = bounds.rows().max(bounds.cols()) <= side;
    if !fits {
        note(format_args!(
            "maze {number} is {bounds}, too large to draw: {flag} takes up to {side}x{side}"
        ));
    }
    fits
}
