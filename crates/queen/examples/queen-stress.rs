//! This puzzle's generator and reference, for `just stress`, `just generate` and `just reference`.

#[path = "../tests/hard_cases/mod.rs"]
mod hard_cases;
#[path = "../tests/model/mod.rs"]
mod model;

use proptest::prelude::*;

fn main() -> std::io::Result<()> {
    let inputs = |size| any::<u64>().prop_map(move |seed| hard_cases::input(seed, size));
    judge_io::testing::serve_stress_by_size(inputs, model::reference)
}
