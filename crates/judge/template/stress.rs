//! This puzzle's generator and reference, for `just stress` and `just reference`.

#[path = "../tests/model/mod.rs"]
mod model;

fn main() -> std::io::Result<()> {
    judge_io::testing::serve_stress(model::inputs(), model::reference)
}
