//! The command's options, and its answers that show their work.

mod json;
mod picture;

use grid_core::draw::{Picture, svg_sheet};
use judge_io::cli::{Flag, Views, drawn, note, write_file};
use judge_io::{Error, Input, Output};
use nightmare::{Fuse, Maze, Mazes, solve};
use picture::Story;
use std::io::Write;

const SHOW_SIDE: usize = 100;
const SVG_SIDE: usize = 300;
const SHEET_MAZES: usize = 100;

pub struct Options {
    pub fuse: Fuse,
    pub views: Views,
}

impl Default for Options {
    fn default() -> Self {
        Self { fuse: Fuse::JUDGE, views: Views::default() }
    }
}

impl Options {
    pub fn take(&mut self, flag: &mut Flag) -> Result<(), Error> {
        match flag.name() {
            "fuse" => self.fuse = Fuse::new(flag.number(1..=u16::MAX)?).expect("at least 1"),
            _ => self.views.take(flag)?,
        }
        Ok(())
    }

    pub fn is_plain(&self) -> bool {
        self.views == Views::default()
    }
}

pub fn explain(options: &Options, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let mut sheet = Vec::new();
    let answered = Mazes::new(input).zip(1..).try_for_each(|(maze, number)| {
        let maze = maze?;
        print(options, &maze, number, output)?;
        if options.views.svg.is_some() {
            add_to_sheet(&mut sheet, &maze, number, options.fuse);
        }
        Ok(())
    });
    // The mazes before a bad one keep their pictures, as they keep their answers.
    let saved = match &options.views.svg {
        Some(path) if !sheet.is_empty() => write_file(path, &svg_sheet(&sheet)),
        _ => Ok(()),
    };
    answered.and(saved)
}

fn print(options: &Options, maze: &Maze, number: usize, output: &mut Output) -> Result<(), Error> {
    if options.views.json {
        return Ok(json::write(nightmare::route(maze, options.fuse).as_deref(), output)?);
    }
    output.integer(solve(maze, options.fuse).map_or(-1, |minutes| minutes as i64))?;
    if options.views.show && fits(maze, number, "--show", SHOW_SIDE) {
        let story = Story::new(maze, options.fuse);
        writeln!(output, "{}{}", drawn(story.picture(number)), story.steps())?;
    }
    Ok(())
}

fn add_to_sheet(sheet: &mut Vec<Picture>, maze: &Maze, number: usize, fuse: Fuse) {
    if number == SHEET_MAZES + 1 {
        note(format_args!("--svg draws only the first {SHEET_MAZES} mazes"));
    }
    if number <= SHEET_MAZES && fits(maze, number, "--svg", SVG_SIDE) {
        sheet.push(Story::new(maze, fuse).picture(number));
    }
}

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
