//! The plain cell-at-a-time solver that `just bench` compares with. It trusts its input.

#[path = "../tests/model/mod.rs"]
mod model;

fn main() -> std::io::Result<()> {
    let (rows, moves) = model::parse(&std::io::read_to_string(std::io::stdin())?);
    println!("{}", model::baseline::count(&rows, moves));
    Ok(())
}
