//! What the command prints as text: tables, reasons and JSON.

use grid_core::Pos;
use queen::{Board, Obstacle, Square, Stop};
use std::io::{self, Write};

/// The answer to `--to`: the cell, and a game that ends there if there is one.
pub(super) struct Target {
    pub pos: Pos,
    pub game: Option<Vec<Stop>>,
}

/// A count with its noun, such as `1 move` or `2 moves`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints the line of `--json`. It holds only numbers, so nothing needs escaping.
pub(super) fn json(
    moves: u64,
    count: usize,
    target: Option<&Target>,
    output: &mut impl Write,
) -> io::Result<()> {
    write!(output, r#"{{"moves":{moves},"count":{count}"#)?;
    if let Some(target) = target {
        let cells = target
            .game
            .iter()
            .flatten()
            .map(|Stop { pos, .. }| format!("[{},{}]", pos.row, pos.col));
        write!(output, r#","route":[{}]"#, cells.collect::<Vec<_>>().join(","))?;
    }
    writeln!(output, "}}")
}

/// Prints the moves of the target's game, or that there is none.
pub(super) fn game(moves: u64, target: &Target, output: &mut impl Write) -> io::Result<()> {
    let Some(game) = &target.game else {
        return writeln!(
            output,
            "No sequence of exactly {} ends on {}.",
            counted(moves, "move"),
            target.pos
        );
    };
    writeln!(output, "move  cell")?;
    for (number, stop) in game.iter().enumerate() {
        let event = match number {
            0 => "  start",
            _ if stop.captures => "  captures",
            _ => "",
        };
        writeln!(output, "{number:>4}  {}{event}", stop.pos)?;
    }
    Ok(())
}

/// A sentence on why she cannot end on `to`, a cell to which there is no game.
pub(super) fn why_not(board: &Board, moves: u64, to: Pos) -> String {
    match queen::obstacle(board, moves, to).expect("a cell with no game has an obstacle") {
        Obstacle::Blocked if board.get(to) == Some(Square::White) => {
            format!("{to} is blocked: a white piece stands there")
        }
        Obstacle::Blocked if to == board.queen() => {
            format!("{to} is blocked in: she has no move at all")
        }
        Obstacle::Blocked => format!("{to} is blocked: white pieces shut off every way there"),
        Obstacle::TooFar { fewest } => {
            format!("{to} is too far: it takes {}", counted(fewest, "move"))
        }
        Obstacle::Parity { fewest } => format!(
            "{to} has the wrong parity: she is there after {}, and cannot waste exactly {} more",
            counted(fewest, "move"),
            moves - fewest,
        ),
    }
}

/// Prints the count after each move, and if the list ends before `moves`, a line that says how the
/// counts repeat from there.
pub(super) fn counts(moves: u64, counts: &[usize], output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "move  cells")?;
    for (number, count) in counts.iter().enumerate() {
        writeln!(output, "{number:>4}  {count:>5}")?;
    }
    match counts {
        _ if counts.len() as u64 > moves => Ok(()),
        [.., before, last] if before != last => {
            writeln!(
                output,
                "Settled: from here on the count alternates between {before} and {last}."
            )
        }
        [.., last] => writeln!(output, "Settled: from here on the count stays {last}."),
        [] => Ok(()),
    }
}
