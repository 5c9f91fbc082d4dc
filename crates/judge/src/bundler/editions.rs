//! Compiling a bundle as a judge would, under each edition of Rust that a judge may use.

use super::rustc::{Configuration, Report, Rustc, errors, listed};
use crate::show;
use crate::syntax::source::{Origin, Source};
use anyhow::{Result, anyhow};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// These lints report where edition 2021 drops a temporary value later than 2024 does. Such code
/// compiles under both, and the inputs that we try may not show the difference.
const DROP_ORDER_LINTS: [&str; 2] = ["if_let_rescope", "tail_expr_drop_order"];

/// Before 2024, the temporary values of a block's last expression outlive its variables. One that
/// borrows a variable gives the error E0597.
const LATE_DROP_REMEDY: &str = "\nTo suit edition 2021, put a `let` before the last expression of the \
                                block, as in `let result = …; output.line(result)`.";

/// Describes the first input on which a program answers differently from the crate, if any.
type Compare<'a> = &'a dyn Fn(&Path) -> Result<Option<String>>;

/// The results of compiling a bundle under each edition.
#[derive(Default)]
pub struct Builds {
    /// The editions that the bundle can be submitted for.
    pub editions: Vec<&'static str>,
    /// The programs to judge on the fixtures. Each has a phrase for messages that says how it was
    /// built, such as ` with cfg(ONLINE_JUDGE)`.
    pub programs: Vec<(PathBuf, &'static str)>,
    /// How the programs differ from the crate, if they do so under every edition.
    pub difference: Option<String>,
    /// What is wrong under edition 2021, if the bundle needs 2024.
    fault_in_2021: Option<String>,
    /// The places in the user's code that [`DROP_ORDER_LINTS`] report.
    late_drops: Vec<Origin>,
}

impl Builds {
    /// Compiles `source` with `judges`, the compiler that `--rustc` names, or else with `ours`. It
    /// is an error if it compiles under neither edition. `is_all_2024` says whether all of the
    /// user's crates are of edition 2024.
    pub fn of(
        source: &Source,
        is_all_2024: bool,
        ours: &Rustc,
        judges: Option<&OsStr>,
        compare: Compare,
    ) -> Result<Self> {
        let compiler = Rustc { program: judges.unwrap_or(&ours.program).into(), ..ours.clone() };
        let lints = DROP_ORDER_LINTS.map(|lint| format!("--force-warn={lint}"));
        let lints = lints.each_ref().map(String::as_str);

        // An older compiler refuses lints that it does not know.
        let flags: &[&str] = if judges.is_none() { &lints } else { &[] };
        let mut older = match Self::in_edition("2021", source, &compiler, flags, compare)? {
            Ok(older) if older.difference.is_none() => older,
            failed => return Self::only_in_2024(failed, source, &compiler, compare),
        };
        let compile = |rustc: &Rustc, edition, flags: &[&str]| {
            Rustc { edition, ..rustc.clone() }.run(source, &[flags, &["--emit=metadata"]].concat())
        };
        if judges.is_some() {
            older.late_drops = late_drops(&compile(ours, "2021", &lints)?);
        }
        if is_all_2024 {
            // The crate itself is of edition 2024, so under it the bundle behaves as the crate does
            // and need not be run. Trimming has shown that our compiler accepts it, so only the
            // compiler from `--rustc` is left to check.
            if judges.is_none()
                || compile(&compiler, "2024", &[]).is_ok_and(|it| errors(&it).is_empty())
            {
                older.editions.push("2024");
            }
        } else if let Ok(Ok(newer)) = Self::in_edition("2024", source, &compiler, &[], compare)
            && newer.difference.is_none()
        {
            older.editions.extend(newer.editions);
            older.programs.extend(newer.programs);
        }
        Ok(older)
    }

    /// What the user should know before choosing an edition.
    pub fn notes(&self) -> Vec<String> {
        let drops = self.late_drops.iter().map(|place| {
            format!("{place}: edition 2021 drops a temporary value here later than 2024 does.")
        });
        let fault = self.fault_in_2021.iter().map(|fault| {
            format!("It needs edition 2024, and so Rust 1.85. Under 2021 it {}", show::lines(fault))
        });
        drops.chain(fault).collect()
    }

    /// Tries edition 2024, after the bundle has `failed` under 2021.
    fn only_in_2024(
        failed: Result<Self, String>,
        source: &Source,
        compiler: &Rustc,
        compare: Compare,
    ) -> Result<Self> {
        // A compiler that predates edition 2024 refuses the flag itself. We treat that like a
        // bundle that does not compile under 2024.
        let newer = Self::in_edition("2024", source, compiler, &[], compare).ok();
        match (failed, newer.and_then(Result::ok)) {
            (Err(fault), Some(newer)) => Ok(Self { fault_in_2021: Some(fault), ..newer }),
            (Ok(older), Some(newer)) if newer.difference.is_none() => {
                Ok(Self { fault_in_2021: older.difference, ..newer })
            }
            (failed, _) => failed.map_err(|fault| anyhow!("the bundle {fault}")),
        }
    }

    /// Builds an optimised program, or two if the source depends on `cfg(ONLINE_JUDGE)`. The
    /// inner error says why it does not compile.
    fn in_edition(
        edition: &'static str,
        source: &Source,
        compiler: &Rustc,
        flags: &[&str],
        compare: Compare,
    ) -> Result<Result<Self, String>> {
        let mut configurations = Configuration::all_for(source);
        configurations.retain(|configuration| !configuration.debug_assertions);
        let compiler = Rustc { edition, ..compiler.clone() };
        let flags = [flags, &["-O"]].concat();
        let built = compiler.in_each(&configurations, |rustc| {
            Ok((rustc.run(source, &flags)?, rustc.output(std::env::consts::EXE_EXTENSION)))
        })?;

        let mut builds = Self { editions: vec![edition], ..Self::default() };
        for (configuration, (reports, program)) in configurations.iter().zip(built) {
            let when = match configuration.online_judge {
                true => " with cfg(ONLINE_JUDGE)",
                false if configurations.len() > 1 => " without cfg(ONLINE_JUDGE)",
                false => "",
            };
            let errors = errors(&reports);
            if !errors.is_empty() {
                let is_late_drop = errors.iter().any(|error| error.code == "E0597");
                let remedy = if is_late_drop { LATE_DROP_REMEDY } else { "" };
                return Ok(Err(format!("does not compile{when}:{}{remedy}", listed(&errors))));
            }
            if builds.difference.is_none() {
                let case = compare(&program)?;
                builds.difference =
                    case.map(|case| format!("differs{when} from the crate on {case}"));
            }
            builds.late_drops = late_drops(&reports);
            builds.programs.push((program, when));
        }
        Ok(Ok(builds))
    }
}

fn late_drops(reports: &[Report]) -> Vec<Origin> {
    let drops = reports.iter().filter(|report| DROP_ORDER_LINTS.contains(&report.code.as_str()));
    let places = drops.filter_map(|report| report.places.first().copied());
    places.filter(|place| !place.file.is_ours).collect()
}
