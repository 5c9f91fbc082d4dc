//! The solver against its reference and its fixtures.

mod model;

const COMMAND: &str = env!("CARGO_BIN_EXE___NAME__");

#[test]
fn random_inputs_agree_with_the_reference() {
    judge_io::testing::check_command(COMMAND, model::inputs(), model::reference);
}

#[test]
fn the_command_passes_its_fixtures() {
    let folder = "../../fixtures/__NAME__";
    judge_io::testing::check_fixtures(COMMAND, &[], folder);
}
