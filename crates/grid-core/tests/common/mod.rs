use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test whose cases are the same on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
