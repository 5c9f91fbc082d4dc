//! The solver against its reference and its fixtures.

mod model;

use __CRATE__::answer;

#[test]
fn random_inputs_agree_with_the_reference() {
    judge_io::testing::check_answers(answer, model::inputs(), model::reference);
}

#[test]
fn the_command_passes_its_fixtures() {
    let command = env!("CARGO_BIN_EXE___NAME__");
    let folder = "../../fixtures/__NAME__";
    judge_io::testing::check_fixtures(command, &[], folder);
}
