//! Reads its input and does nothing else: the floor that `just bench` measures solvers against.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let (mut input, mut buffer, mut total) = (io::stdin().lock(), vec![0; 32 * 1024], 0);
    while let length @ 1.. = input.read(&mut buffer)? {
        total += length;
    }
    println!("{total}");
    Ok(())
}
