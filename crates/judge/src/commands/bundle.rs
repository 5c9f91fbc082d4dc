//! `judge bundle`: making a solver's bundle, judging it on the fixtures, and writing it.

use crate::bundler::{Bundle, Request, fixtures_in_utf8, submitted_size};
use crate::grading::submission::Submission;
use crate::show;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use judge_io::cli::note;
use std::fs;
use std::path::Path;

#[derive(clap::Args)]
#[group(id = "bundle")]
pub struct Options {
    /// Write the bundle even if it fails the checks or has no fixtures, but still exit with 1
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    request: Request,
}

/// Makes a bundle, and returns whether it passed its checks. It is written only if it did, or if
/// `--force` is given.
pub fn bundle(workspace: &Workspace, options: &Options) -> Result<bool> {
    let dir = workspace.fixtures(&options.request.name)?;
    let path = workspace.target.join("bundle").join(format!("{}.rs", options.request.name));
    // An old bundle must not be mistaken for this one.
    let is_old_deleted = fs::remove_file(&path).is_ok();
    let result = judge_and_write(workspace, options, &dir, &path);
    if is_old_deleted && !path.exists() {
        let path = show::path(&path);
        note(format_args!(
            "the old bundle {path} was deleted, so that it is not submitted by mistake"
        ));
    }
    result
}

/// Makes the bundle, judges it on the fixtures in `dir`, and writes it to `path`.
fn judge_and_write(
    workspace: &Workspace,
    options: &Options,
    dir: &Path,
    path: &Path,
) -> Result<bool> {
    let judging = &options.request.judging;
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    // Each run has a folder of its own, so that two at once cannot spoil each other's files.
    let scratch = tempfile::Builder::new().prefix("build-").tempdir_in(&folder)?;
    let fixtures = match fixtures_in_utf8(dir, judging, scratch.path()) {
        Err(error) if options.force => Err(error),
        fixtures => Ok(fixtures.context("no bundle is written unchecked, unless --force asks")?),
    };
    let make =
        || Bundle::make(workspace, &options.request, fixtures.as_ref().ok(), scratch.path(), path);
    let Bundle { source, builds, notes } = show::while_building("the bundle", make)?;

    let failure = match (&builds.difference, &fixtures) {
        (Some(difference), _) if !options.force => bail!("the bundle {difference}"),
        (Some(difference), _) => Some(difference.clone()),
        (None, Err(error)) => Some(format!("has not been judged: {error:#}")),
        (None, Ok(fixtures)) => {
            let mut failure = None;
            for (program, when) in &builds.programs {
                let submission = Submission::new(&[program.into()], judging.choices.build())?;
                if !fixtures.judge(&submission, judging, None)?.passed {
                    failure = Some(format!("fails its fixtures{when}"));
                    break;
                }
            }
            failure
        }
    };
    if !judging.json {
        notes.iter().try_for_each(|note| say!("{note}"))?;
    }
    if let Some(failure) = &failure {
        ensure!(options.force, "the bundle {failure}, so it is not written (--force writes it)");
    }
    let whole = scratch.path().join("bundle.rs");
    fs::write(&whole, &source.text)?;
    fs::rename(whole, path)?;
    if !judging.json {
        let size = show::grouped(submitted_size(&source));
        let plural = if builds.editions.len() > 1 { "s" } else { "" };
        let editions = builds.editions.join(" and ");
        say!("{}: {size} bytes with CRLF, for edition{plural} {editions}", show::path(path))?;
    }
    match failure {
        Some(failure) => bail!("the bundle is written as --force asks, but it {failure}"),
        None => Ok(true),
    }
}
