//! A program's output, taken through a pipe into a file.
//!
//! Given the file itself, a program that opens `/dev/stdout` would write over what it had printed.

use super::system;
use crate::run::fresh_file;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

/// More than a pipe holds, and little enough that the limits are looked at in time.
const MOST_AT_ONCE: usize = 2 << 20;

pub struct Capture {
    reader: PipeReader,
    /// While we hold this end too, a program that closes its own does not wake us for ever.
    writer: PipeWriter,
    file: File,
}

impl Capture {
    pub fn to(path: &Path) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        system::prepare_pipe(&reader);
        Ok(Self { reader, writer, file: fresh_file(path)? })
    }

    pub fn inlet(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    pub fn outlet(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    /// Moves what waits in the pipe to the file, and counts it.
    pub fn drain(&mut self) -> Result<usize> {
        let mut buffer = [0; 32 << 10];
        let mut moved = 0;
        while moved < MOST_AT_ONCE {
            let length = match self.reader.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                result => result?,
            };
            self.file.write_all(&buffer[..length]).context("cannot keep the program's output")?;
            moved += length;
            if length < buffer.len() {
                break;
            }
        }
        Ok(moved)
    }
}
