# Needs just 1.21 or later. The @ before a recipe keeps its commands from being echoed.
# Arguments reach commands as "$@", so no shell ever reads them as code.
set positional-arguments

manifest := quote(justfile_directory() / "Cargo.toml")
target := join(justfile_directory(), env("CARGO_TARGET_DIR", "target"))
built := quote(target / "debug/judge")
tool := built + " --workspace " + quote(justfile_directory())
stamp := quote(target / "debug/judge.started")
cargo_test := "cargo test --no-fail-fast --target-dir " + quote(target)
solvers := "--workspace --exclude judge --exclude judging"

[private]
@default:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Cargo needs a tenth of a second to find that the tool is up to date, which is a fifth of a round of
# editing and judging. So it is asked only if a file is newer than the stamp. The stamp has the time
# at which the last build started, so a file that is saved during a build is newer too.
@_tool:
    if [ ! -e {{ built }} ] || [ ! -e {{ stamp }} ] || [ -n "$(find Cargo.toml crates/judge crates/judging crates/judge-io crates/grid-core -newer {{ stamp }})" ]; then \
        started="$(mktemp)" && trap 'rm -f "$started"' EXIT && \
        cargo build --package judge --target-dir {{ quote(target) }} && touch -r "$started" {{ stamp }}; \
    fi

# The solvers are built side by side first, to save time. The tool then shows the errors of each.
# Cargo runs no test at all if one crate does not compile. In that case each crate is tested alone.
# Without `--tests` and `--doc` it would also link every example, though the tests include their code.

# Judge each solver on its fixtures, then run the tests of the solvers and their libraries
[no-exit-message]
@test *FLAGS: _tool
    echo "Building the release solvers, and judging them on their fixtures."; \
    cargo build --release {{ solvers }} --bins --keep-going --target-dir {{ quote(target) }} 2>/dev/null; \
    {{ tool }} fixtures "$@"; judged=$?; \
    if {{ cargo_test }} {{ solvers }} --tests --no-run; then \
        {{ cargo_test }} {{ solvers }} --tests --quiet; tested=$?; \
        {{ cargo_test }} {{ solvers }} --doc --quiet || tested=1; \
    else \
        tested=1; \
        for crate in crates/*/; do \
            case "$crate" in crates/judge/ | crates/judging/) continue ;; esac; \
            echo "Testing $crate alone."; {{ cargo_test }} --manifest-path "${crate}Cargo.toml" --quiet; \
        done; \
    fi; \
    [ $judged = 0 ] || echo "FAILED: a solver does not pass its fixtures. The verdicts are at the top." >&2; \
    [ $tested = 0 ] || echo "FAILED: a crate does not pass its tests." >&2; \
    [ $judged$tested = 00 ]

# Do as `test` does, then run the tests of the tool too
[no-exit-message]
@test-all *FLAGS:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} test "$@"; tested=$?; \
    {{ cargo_test }} --package judge --package judging -- --quiet && exit $tested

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
    if [ $# -eq 0 ]; then cargo bench --quiet --manifest-path {{ manifest }} --package grid-core --package judge-io --bench search --bench streams; fi

# Draw the READMEs' pictures again
@pictures:
    cargo run --quiet --package nightmare -- fixtures/nightmare/doubling-back.in --svg crates/nightmare/picture.svg
    cargo run --quiet --package queen -- fixtures/queen/sample.in --to 5,3 --svg crates/queen/picture.svg
