//! From crates to the bundle's final text.

use super::crates::Crates;
use super::flatten::flatten;
use super::fold::{self, LIBRARIES, Reader, STAND_INS};
use super::layout::tidy;
use super::rustc::{Checked, Report, Rustc, errors, listed, quoted};
use super::source::Source;
use super::trim::trim;
use anyhow::Result;
use std::ffi::OsString;

pub fn smallest(crates: &Crates, reader: Reader, rustc: &Rustc) -> Result<Checked<Source>> {
    let members = fold::members(crates, reader)?;
    let mut trimmed = trim(fold::with_stand_ins(&members, crates)?, rustc)?;
    if trimmed.is_err() {
        // Perhaps only unused code needs other crates. To tell, rustc must have the real ones.
        let mut with_crates = rustc.clone();
        for (name, library) in &crates.foreign {
            let mut flag = OsString::from(format!("--extern={name}="));
            flag.push(library);
            with_crates.flags.extend([flag, "-L".into(), library.with_file_name("").into()]);
        }
        trimmed = trim(members, &with_crates)?;
        if let Ok(used) = trimmed {
            trimmed = trim(fold::with_stand_ins(&used, crates)?, rustc)?;
        }
    }
    let Ok(mut source) = trimmed else { return Ok(trimmed) };
    for library in LIBRARIES {
        let flat = flatten(&source, library)?;
        if errors(rustc.run(&flat, &["--emit=metadata"])?).is_none() {
            source = flat;
        }
    }
    Ok(Ok(tidy(&source)))
}

/// Why a crate that compiles does not as a bundle.
pub fn explain(errors: &[Report], crates: &Crates) -> String {
    let solver = &crates.solver().name;
    let has_stand_in = |name: &str| STAND_INS.iter().any(|(stand_in, _)| *stand_in == name);
    for (error, place) in errors.iter().filter_map(|error| Some((error, error.places.first()?))) {
        let is_foreign = |word: &&str| crates.foreign.contains_key(*word) && !has_stand_in(word);
        if let Some(needed) = quoted(&error.message).find(is_foreign) {
            return format!(
                "{place}: `{}` uses the crate `{needed}`, which cannot be bundled: between input \
                 and answer only std, bitvec, smallvec and this workspace's crates may be used",
                place.file.home
            );
        } else if place.file.home.is_empty() {
            return format!(
                "a bundle starts at `pub fn answer(&mut Input, &mut Output)`, \
                 which {solver}'s lib.rs lacks"
            );
        }
    }
    let has_stand_ins = crates.members[0].dependencies.values().any(|name| has_stand_in(name));
    let hint = "\nOf bitvec and smallvec, a bundle has only what is in crates/judge/stand-ins.";
    format!(
        "{solver} cannot be bundled:{}{}",
        listed(errors),
        if has_stand_ins { hint } else { "" }
    )
}
