# Needs just 1.21 or later. The @ before a recipe keeps its commands from being echoed.
# Arguments reach commands as "$@", so no shell ever reads them as code.
set positional-arguments

# Cargo knows where it builds, which `build.target-dir` may change.
target := `cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/'`
tool := quote(target / "debug/judge") + " --workspace " + quote(justfile_directory())

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Judge each solver on its fixtures, then run the tests of the solvers and their libraries
[no-exit-message]
@test *FLAGS: _tool
    {{ tool }} check "$@"

# Do as `test` does, and run the tests of the tool too
[no-exit-message]
@test-all *FLAGS: _tool
    {{ tool }} check --all "$@"

# Cargo refuses a package whose name starts with a digit, so `just new` puts "puzzle-" before it.

# Build one solver alone, into target/release
@build NAME:
    cargo build --release --package={{ quote(replace_regex(NAME, '^\d', 'puzzle-$0')) }}

# Run one solver
[no-cd, no-exit-message]
@run NAME *ARGS: (_build "release" replace_regex(NAME, '^\d', 'puzzle-$0'))
    shift; {{ quote(target / "release" / NAME) }} "$@"

# Judge our solver, or any COMMAND, on a puzzle's fixtures
[no-cd, no-exit-message]
@judge NAME *COMMAND: _tool
    {{ tool }} fixtures "$@"

# Find the smallest input that breaks our solver, or any COMMAND
[no-cd, no-exit-message]
@stress NAME *COMMAND: _tool
    {{ tool }} stress --puzzle "$@"

# Make a FILE that breaks our solver, or any COMMAND, as small as it gets
[no-cd, no-exit-message]
@shrink NAME FILE *COMMAND: _tool
    {{ tool }} shrink --puzzle "$@"

# Write a test set with answers, from tiny cases to the judge's largest
[no-cd, no-exit-message]
@generate NAME DIR *FLAGS: _tool
    {{ tool }} generate --puzzle "$@"

# Judge several programs on a puzzle's fixtures, and print a table
[no-cd, no-exit-message]
@compare NAME +PROGRAMS: _tool
    {{ tool }} compare --puzzle "$@"

# Answer standard input by a puzzle's slow reference, as for a new fixture
@reference NAME: _tool
    {{ tool }} reference -- "$1"

# Start a new puzzle from a small working one
@new NAME *FLAGS: _tool
    {{ tool }} new "$@"

# Start a puzzle from what the browser extension Competitive Companion sends
[no-exit-message]
@receive NAME *FLAGS: _tool
    {{ tool }} receive "$@"

# Fold a solver into one file that an online judge can compile
@bundle NAME *FLAGS: _tool
    {{ tool }} bundle "$@"

# Time the solvers and the libraries, or one puzzle beside any COMMAND: [NAME [COMMAND...]]
[no-cd, no-exit-message]
@bench *ARGS: _tool
    {{ tool }} bench "$@"
    if [ $# -eq 0 ]; then cargo bench --quiet --manifest-path {{ quote(justfile_directory() / "Cargo.toml") }} --package grid-core --package judge-io --bench search --bench streams; fi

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

_tool: (_build "dev" "judge")

# Cargo is quiet here, so one line explains a wait of more than three seconds.
[no-exit-message]
@_build PROFILE PACKAGE:
    (sleep 3 >&- 2>&- && echo "Building $2 ..." >&2) & trap 'kill $! 2>&- || true' EXIT; \
    cargo build --quiet --profile="$1" --package="$2"
