//! A program's output, taken through a pipe into a file.
//!
//! We do not give it the file itself, because a program that opens `/dev/stdout` would then write
//! over what it has already printed.

use super::system;
use crate::run::fresh_file;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

/// The most bytes that one call of `drain` moves. It is more than a pipe holds, yet little enough
/// that the limits are checked often while a program prints without end.
const MAX_AT_ONCE: usize = 2 << 20;

pub struct Capture {
    reader: PipeReader,
    /// We keep a writing end open. Otherwise, once the program closed its own, `poll` would report
    /// the end of the pipe over and over.
    writer: PipeWriter,
    file: File,
}

impl Capture {
    pub fn to(path: &Path) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        system::prepare_pipe(&reader)?;
        Ok(Self { reader, writer, file: fresh_file(path)? })
    }

    /// The end to give to the program.
    pub fn writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    /// The end to wait on for output.
    pub fn reader(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }

    /// Whether a program that writes must wait until we drain the pipe.
    pub fn is_full(&self) -> bool {
        !system::has_room(self.writer.as_fd())
    }

    /// Moves what is in the pipe to the file, and returns the number of bytes.
    pub fn drain(&mut self) -> Result<usize> {
        let mut buffer = [0; 32 << 10];
        let mut moved = 0;
        while moved < MAX_AT_ONCE {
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
