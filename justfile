# Needs just 1.21 or later. The @ before a recipe keeps its commands from being echoed.
# Arguments reach commands as "$@", so no shell ever reads them as code.
set positional-arguments

# Cargo finds, builds and starts each program. It is quiet, but shows a progress bar during a build.
manifest := quote(justfile_directory() / "Cargo.toml")
progress := '''--config 'term.progress.when="always"' --config term.progress.width=60 '''
cargo_run := "cargo run --quiet " + progress + "--manifest-path " + manifest
tool := cargo_run + " --package judge -- --workspace " + quote(justfile_directory())
library_benchmarks := "cargo bench --quiet --manifest-path " + manifest + " --bench search --bench streams"

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Judge each solver on its fixtures, then run the tests of the solvers and their libraries
[no-exit-message]
@test *FLAGS:
    {{ tool }} check "$@"

# Do as `test` does, and run the tests of the tool too
[no-exit-message]
@test-all *FLAGS:
    {{ tool }} check --all "$@"

# Build one solver alone, into target/release
@build NAME:
    cargo build --release --bin="$1"

# Run one solver
[no-cd, no-exit-message]
@run NAME *ARGS:
    shift; {{ cargo_run }} --release --bin={{ quote(NAME) }} -- "$@"

# Judge every solver on its fixtures, or one solver, or any COMMAND: [NAME [COMMAND...]]
[no-cd, no-exit-message]
@judge *ARGS:
    {{ tool }} fixtures "$@"

# Find the smallest input that breaks our solver, or any COMMAND
[no-cd, no-exit-message]
@stress NAME *COMMAND:
    {{ tool }} stress --puzzle "$@"

# Make a FILE that breaks our solver, or any COMMAND, as small as it gets
[no-cd, no-exit-message]
@shrink NAME FILE *COMMAND:
    {{ tool }} shrink --puzzle "$@"

# Write a test set with answers, from tiny cases to the largest that the problem allows
[no-cd, no-exit-message]
@generate NAME DIR *FLAGS:
    {{ tool }} generate --puzzle "$@"

# Judge several programs on a puzzle's fixtures, and print a table
[no-cd, no-exit-message]
@compare NAME +PROGRAMS:
    {{ tool }} compare --puzzle "$@"

# Run a puzzle's slow reference solution on standard input, such as to make a fixture's answer
@reference NAME:
    {{ tool }} reference -- "$1"

# Start a new puzzle from a small working one
@new NAME *FLAGS:
    {{ tool }} new "$@"

# Start a puzzle from what the browser extension Competitive Companion sends
[no-exit-message]
@receive NAME *FLAGS:
    {{ tool }} receive "$@"

# Fold a solver into one file that an online judge can compile
@bundle NAME *FLAGS:
    {{ tool }} bundle "$@"

# Time the solvers and the libraries, or one puzzle beside any COMMAND: [NAME [COMMAND...]]
[no-cd, no-exit-message]
@bench *ARGS:
    {{ tool }} bench "$@"
    {{ if ARGS == "" { library_benchmarks } else { "" } }}

# Check formatting, clippy, the build with each feature alone, and the docs
@lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features --quiet -- --deny warnings
    cargo clippy --package judge-io --no-default-features --quiet -- --deny warnings
    cargo clippy --package judge-io --no-default-features --features full-reader --quiet -- --deny warnings
    cargo clippy --package judge-io --no-default-features --features cli --quiet -- --deny warnings
    cargo clippy --package judge-io --no-default-features --features testing --quiet -- --deny warnings
    cargo check --workspace --quiet
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --all-features --no-deps --quiet

# Draw the READMEs' pictures again
@pictures:
    cargo run --quiet --package nightmare -- fixtures/nightmare/doubling-back.in --svg crates/nightmare/picture.svg
    cargo run --quiet --package queen -- fixtures/queen/sample.in --to 5,3 --svg crates/queen/picture.svg
