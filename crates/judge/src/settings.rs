//! Limits and comparison: from flags, else from what is stored with the cases, else the defaults.

use crate::run::Limits;
use anyhow::Result;
use judging::{Check, Rules, valid};
use std::io::{self, Write};
use std::time::Duration;

/// The flags that mirror the keys of `puzzle.toml`.
#[derive(clap::Args, Clone, Default)]
pub struct Choices {
    /// CPU time for each case [default: 2]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = |text: &str| valid::seconds(text.parse()?))]
    time_limit_seconds: Option<f64>,
    /// Peak memory for each case, stack included [default: 262144]
    #[arg(long = "memory-limit", value_name = "KB", value_parser = |text: &str| valid::kilobytes(text.parse()?))]
    memory_limit_kb: Option<u64>,
    /// Standard output and error together, for each case [default: 65536]
    #[arg(long = "output-limit", value_name = "KB", value_parser = |text: &str| valid::kilobytes(text.parse()?))]
    output_limit_kb: Option<u64>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPSILON", value_parser = |text: &str| valid::tolerance(text.parse()?))]
    tolerance: Option<f64>,
    /// Tell YES from yes
    #[arg(long)]
    case_sensitive: bool,
    /// Let a testlib checker decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive", "kattis_checker"])]
    testlib_checker: Option<String>,
    /// Let a Kattis output validator decide
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["tolerance", "case_sensitive"])]
    kattis_checker: Option<String>,
}

pub struct Settings {
    pub limits: Limits,
    pub check: Check,
}

impl Choices {
    /// These flags over what is `stored`.
    pub fn over(&self, stored: Rules) -> Result<Settings> {
        let rules = self.rules().over(stored);
        let limits = Limits {
            time: Duration::from_secs_f64(rules.time_limit_seconds.unwrap_or(2.0)),
            memory_kb: rules.memory_limit_kb.unwrap_or(256 * 1024),
            output_kb: rules.output_limit_kb.unwrap_or(64 * 1024),
        };
        let check = Check::new(&rules)?;
        if let Some(tolerance) = check.tolerance().filter(|&tolerance| tolerance >= 1.0) {
            let _ = writeln!(
                io::stderr(),
                "warning: a tolerance of {tolerance} accepts almost any number; a millionth is 1e-6"
            );
        }
        Ok(Settings { limits, check })
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.time_limit_seconds = self.time_limit_seconds;
        rules.memory_limit_kb = self.memory_limit_kb;
        rules.output_limit_kb = self.output_limit_kb;
        rules.tolerance = self.tolerance;
        rules.case_sensitive = self.case_sensitive.then_some(true);
        rules.testlib_checker = self.testlib_checker.clone();
        rules.kattis_checker = self.kattis_checker.clone();
        rules
    }
}
