# Needs just 1.21 or later. The @ before a recipe keeps its commands from being echoed.
# Arguments reach commands as "$@", so no shell ever reads them as code.
set positional-arguments

manifest := quote(justfile_directory() / "Cargo.toml")
target := join(justfile_directory(), env("CARGO_TARGET_DIR", "target"))

# The tool is built without link-time optimisation, which would double the wait for it. Its first
# build still takes a while, so Cargo shows that one.
quiet := if path_exists(target / "round/judge") == "true" { "--quiet" } else { "" }
tool := "cargo run --profile round " + quiet + " --manifest-path " + manifest + " --package judge -- --workspace " + quote(justfile_directory())

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# The tests build the tool, so `test` uses that build and makes no second one.

# Run the cargo tests, then judge each release solver on its fixtures
@test *FLAGS:
    cargo test --workspace --target-dir {{ quote(target) }} -- --quiet
    echo "Building the release solvers, and judging them on their fixtures."
    {{ quote(target / "debug/judge") }} fixtures "$@"

# Check formatting, clippy, the build with and without features, and the docs
@lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features --quiet -- --deny warnings
    RUSTFLAGS="--deny warnings" cargo check --package judge-io --no-default-features --quiet
    cargo check --workspace --quiet
    RUSTDOCFLAGS="--deny warnings" cargo doc --workspace --all-features --no-deps --quiet

# Cargo refuses a package whose name starts with a digit, so `just new` puts "puzzle-" before it.

# Build one solver alone, into target/release
@build NAME:
    cargo build --release --package={{ quote(replace_regex(NAME, '^\d', 'puzzle-$0')) }}

# Run one solver
[no-cd, no-exit-message]
@run NAME *ARGS:
    shift; cargo run --release --quiet --manifest-path {{ manifest }} --package={{ quote(replace_regex(NAME, '^\d', 'puzzle-$0')) }} -- "$@"

# Judge our solver, or any COMMAND, on a puzzle's fixtures
[no-cd, no-exit-message]
@judge NAME *COMMAND:
    {{ tool }} fixtures "$@"

# Find the smallest input that breaks our solver, or any COMMAND
[no-cd, no-exit-message]
@stress NAME *COMMAND:
    {{ tool }} stress {{ if NAME =~ '^-' { "" } else { "--puzzle" } }} "$@"

# Make a FILE that breaks our solver, or any COMMAND, as small as it gets
[no-cd, no-exit-message]
@shrink NAME FILE *COMMAND:
    name="$1"; shift; {{ tool }} shrink --puzzle="$name" "$@"

# Write a test set with answers, from tiny cases to the judge's largest
[no-cd, no-exit-message]
@generate NAME DIR *FLAGS:
    {{ tool }} generate "$@"

# Judge several programs on a puzzle's fixtures, and print a table
[no-cd, no-exit-message]
@compare NAME +PROGRAMS:
    {{ tool }} compare --puzzle "$@"

# Answer standard input by a puzzle's slow reference, as for a new fixture
@reference NAME:
    {{ tool }} reference -- "$1"

# Start a new puzzle from a small working one
@new NAME *FLAGS:
    {{ tool }} new "$@"

# Fold a solver into one file that an online judge can compile
@bundle NAME *FLAGS:
    {{ tool }} bundle "$@"

# Time the solvers and grid-core, or one puzzle beside any COMMAND: [NAME [COMMAND...]]
[no-cd, no-exit-message]
@bench *ARGS:
    {{ tool }} bench "$@"
    if [ $# -eq 0 ]; then cargo bench --quiet --manifest-path {{ manifest }} --package grid-core --bench search; fi

# Draw the READMEs' pictures again
@pictures:
    cargo run --quiet --package nightmare -- fixtures/nightmare/doubling-back.in --svg crates/nightmare/picture.svg
    cargo run --quiet --package queen -- fixtures/queen/sample.in --to 5,3 --svg crates/queen/picture.svg
