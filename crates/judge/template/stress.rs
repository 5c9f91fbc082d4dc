//! This puzzle's generator and reference, for `just stress`, `just generate` and `just reference`.

#[path = "../tests/model/mod.rs"]
mod model;

fn main() -> std::io::Result<()> {
    judge_io::testing::serve_stress_by_size(model::inputs_of_size, model::reference)
}
