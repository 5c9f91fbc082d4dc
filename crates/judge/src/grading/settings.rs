//! How a program is limited and checked. Flags override the rules that are stored with the
//! cases, and those override the defaults.

use crate::run::Limits;
use anyhow::Result;
use judge_io::printable;
use judging::{Build, Check, Rules, valid};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// The flags that adjust the comparison with the answer. They conflict with a checker, which
/// replaces that comparison.
const COMPARING: [&str; 4] = ["tolerance", "ignore_case", "case_sensitive", "ignore_spacing"];

// The flags that every task which judges a program shares. All but the last are also keys of
// `puzzle.toml`.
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
    /// Accept yes for YES
    #[arg(long)]
    ignore_case: bool,
    /// Refuse yes for YES in a Kattis package, where case is ignored by default
    #[arg(long, conflicts_with = "ignore_case")]
    case_sensitive: bool,
    /// Compare only the tokens, whatever white space separates them
    #[arg(long)]
    ignore_spacing: bool,
    /// Let this testlib checker decide whether an output is right
    #[arg(long, value_name = "COMMAND", conflicts_with_all = COMPARING, conflicts_with = "kattis_checker")]
    testlib_checker: Option<String>,
    /// Let this Kattis output validator decide whether an output is right
    #[arg(long, value_name = "COMMAND", conflicts_with_all = COMPARING)]
    kattis_checker: Option<String>,
    /// Build the program so that it stops at a bad index, an overflow or other undefined behaviour
    ///
    /// A report suggests this flag after a crash that does not show a line of your source.
    ///
    /// It also suggests it after a wrong answer from C or C++.
    #[arg(long)]
    sanitize: bool,
}

#[derive(Clone)]
pub struct Settings {
    pub limits: Limits,
    /// How outputs are checked. If it is `None`, every output is accepted.
    pub check: Option<Check>,
    /// The flags and the stored rules that the limits and the check were made from.
    pub rules: Rules,
}

impl Settings {
    /// The report's notes on the limits and the checking of the case with this `input`. They are
    /// safe to print.
    pub fn notes(&self, input: &Path) -> impl Iterator<Item = String> {
        let checking = self.check.iter().flat_map(|check| check.notes(input));
        checking.chain(self.rules.notes()).map(|note| printable(&note))
    }

    /// The settings for inputs whose answers are unknown. Only a checker can refuse an output then.
    pub fn without_answers(self) -> Self {
        Self { check: self.check.filter(Check::has_checker), ..self }
    }
}

impl Choices {
    /// The settings that these flags give, with the `stored` rules wherever no flag is set.
    pub fn over(&self, stored: Rules) -> Result<Settings> {
        let rules = self.rules().over(stored);
        let check = Check::new(&rules)?;
        if let Some(tolerance) = check.tolerance().filter(|&tolerance| tolerance >= 1.0) {
            let _ = writeln!(
                io::stderr(),
                "warning: a tolerance of {tolerance} accepts almost any number; a millionth is 1e-6"
            );
        }
        Ok(Settings { limits: limits_of(&rules), check: Some(check), rules })
    }

    /// The limits that these flags give, with the `stored` ones wherever no flag is set.
    pub fn limits_over(&self, stored: &Rules) -> Limits {
        limits_of(&self.rules().over(stored.clone()))
    }

    /// How the program under test is to be built.
    pub fn build(&self) -> Build {
        if self.sanitize { Build::Sanitized } else { Build::Plain }
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.time_limit_seconds = self.time_limit_seconds;
        rules.memory_limit_kb = self.memory_limit_kb;
        rules.output_limit_kb = self.output_limit_kb;
        rules.tolerance = self.tolerance;
        rules.ignore_case = self.ignore_case.then_some(true);
        rules.ignore_spacing = self.ignore_spacing.then_some(true);
        rules.case_sensitive = self.case_sensitive.then_some(true);
        rules.testlib_checker = self.testlib_checker.clone();
        rules.kattis_checker = self.kattis_checker.clone();
        rules
    }
}

/// The limits in `rules`, with the defaults for those that are not set.
fn limits_of(rules: &Rules) -> Limits {
    Limits {
        time: Duration::from_secs_f64(rules.time_limit_seconds.unwrap_or(2.0)),
        memory_kb: rules.memory_limit_kb.unwrap_or(256 * 1024),
        output_kb: rules.output_limit_kb.unwrap_or(64 * 1024),
    }
}
