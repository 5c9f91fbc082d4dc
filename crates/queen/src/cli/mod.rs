//! The command's options, and what it prints for them.

mod picture;
mod text;

use grid_core::Pos;
use grid_core::draw::svg_sheet;
use judge_io::cli::{Flag, Views, drawn, note, write_file};
use judge_io::{Error, Input, Output};
use queen::{Board, Puzzle};
use std::cell::LazyCell;
use text::Target;

/// The longest sides of a board that `--show` and `--svg` draw.
const SHOW_SIDE: usize = 100;
const SVG_SIDE: usize = 300;

#[derive(Default)]
pub struct Options {
    pub views: Views,
    moves: Option<u64>,
    to: Option<Pos>,
}

impl Options {
    pub fn take(&mut self, flag: &mut Flag) -> Result<(), Error> {
        match flag.name() {
            "moves" => self.moves = Some(flag.number(0..=u64::MAX)?),
            "to" => self.to = Some(parse_cell(&flag.value()?.to_string_lossy())?),
            _ => self.views.take(flag)?,
        }
        Ok(())
    }
}

fn parse_cell(text: &str) -> Result<Pos, Error> {
    let parse = |(row, col): (&str, &str)| {
        Some(Pos::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
    };
    let cell = text.trim_matches(['(', ')', '[', ']']).split_once(',').and_then(parse);
    cell.ok_or_else(|| Error::Usage(format!("--to takes ROW,COL, counted from 0, not `{text}`")))
}

/// Reads the input, and prints the answer in each form that the options ask for.
pub fn answer(options: &Options, input: &mut Input, output: &mut Output) -> Result<(), Error> {
    let Puzzle { board, moves } = Puzzle::read(input)?;
    let moves = options.moves.unwrap_or(moves);
    let target =
        options.to.map(|pos| queen::route(&board, moves, pos).map(|game| Target { pos, game }));
    let target = target.transpose().map_err(|error| Error::Usage(format!("--to: {error}")))?;
    if options.views.json {
        text::json(moves, queen::solve(&board, moves), target.as_ref(), output)?;
    } else if let Some(target) = &target {
        text::game(moves, target, output)?;
        if target.game.is_none() {
            let reason = text::why_not(&board, moves, target.pos);
            if options.views.show {
                output.line(reason)?;
            } else {
                // The note goes to standard error, and must not overtake the answer.
                output.flush()?;
                note(reason);
            }
        }
    } else {
        output.line(queen::solve(&board, moves))?;
    }
    let picture = LazyCell::new(|| picture::draw(&board, moves, target.as_ref()));
    if options.views.show && fits(&board, "--show", SHOW_SIDE) {
        write!(output, "{}", drawn(picture.side_by_side()))?;
        text::counts(moves, &queen::counts(&board, moves), output)?;
    }
    match &options.views.svg {
        Some(path) if fits(&board, "--svg", SVG_SIDE) => {
            write_file(path, &svg_sheet(std::slice::from_ref(&*picture)))
        }
        _ => Ok(()),
    }
}

/// Whether `board` is small enough for `flag` to draw. If it is not, a note says so.
fn fits(board: &Board, flag: &str, side: usize) -> bool {
    let bounds = board.bounds();
    if bounds.rows() > side {
        note(format_args!(
            "the board is {bounds}, too large to draw: {flag} takes up to {side}x{side}"
        ));
    }
    bounds.rows() <= side
}
