//! A puzzle's library in which a careless bundler would break or change something. It checks
//! itself, and then gives the sample's answer.
#![deny(warnings)]
#![recursion_limit = "256"]

extern crate alloc;
extern crate grid_core as grids;

#[macro_use]
mod outer;
#[path = "elsewhere/moved.rs"]
mod renamed;

use ::grid_core::{BitGrid, Bounds, Pos};
use bitvec::{order::Lsb0, vec::BitVec};
use {io::{Error, Input, Output}, judge_io as io};
use smallvec::{SmallVec, smallvec};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

include!("elsewhere/items.rs");

/// Only a pattern in a macro names it. Without it, that pattern would match everything.
const DOOR: char = '+';
type Place = grids::Pos;
static DROPS: AtomicU8 = AtomicU8::new(0);

#[macro_export]
macro_rules! longest {
    ($word:expr) => { $word.len() };
    ($word:expr, $($rest:expr),+) => { $word.len().max($crate::longest!($($rest),+)) };
}

macro_rules! product { ($($factor:expr,)*) => { 1 $(* $factor)* } }
macro_rules! ask { ($whom:expr, $what:ident) => { $whom.$what() } }

struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        DROPS.fetch_add(1, Relaxed);
    }
}

trait Speak {
    fn says(&self) -> &'static str {
        "default"
    }
}

impl Speak for Guard {
    fn says(&self) -> &'static str {
        "own"
    }
}

impl Speak for &Guard {}

/// `Bounds` has a private method of this name.
trait Shadow {
    fn index_of(self, _: Pos) -> usize;
}

impl Shadow for Bounds {
    fn index_of(self, _: Pos) -> usize {
        99
    }
}

#[allow(unused_macros)]
macro_rules! far { () => { FAR } }
#[allow(dead_code)]
const FAR: u8 = 3;

#[cfg(target_os = "none")]
fn platform() -> u8 {
    only_elsewhere() + far!() + Guard.elsewhere()
}

#[cfg(not(target_os = "none"))]
fn platform() -> u8 {
    1
}

#[allow(dead_code)]
trait Travel {
    fn elsewhere(&self) -> u8 {
        4
    }
}

impl Travel for Guard {}

#[allow(dead_code)]
fn only_elsewhere() -> u8 {
    2
}

pub fn never_called() -> usize {
    usize::from(fastrand::u8(..)) + BitVec::<u64, Lsb0>::repeat(true, 3).count_ones()
}

pub fn answer(_: &mut Input, output: &mut Output) -> Result<(), Error> {
    assert!((toll!('+'), toll!('.')) == (9, 1));
    assert!(crate::longest!("a", "abc", "ab") == 3 && outer::inner::longest() == 2);
    // The layout of this call survives.
    let twelve = product![
        3,
        4,
    ];
    assert!(twelve == 12 && <u16 as outer::Unit>::unit() == 1);
    assert!(ask!(Guard, says) == "own" && DROPS.load(Relaxed) == 1);
    assert!(Bounds::new(2, 2).index_of(Place::new(1, 1)) == 99);
    assert!(renamed::TEXT == "two\n    \"lines\"\n" && renamed::BYTES.len() == 16);
    assert!(INCLUDED == 6 && env!("CARGO_PKG_NAME") == "awkward" && platform() == 1);
    assert!(!env!("CARGO_MANIFEST_DIR").is_empty());
    assert!(cfg!(feature = "on") && !cfg!(any(test, feature = "off")));

    // Were `BitGrid` no longer `Clone`, this would copy the reference.
    let set = &BitGrid::new(Bounds::new(1, 1));
    assert!(std::mem::size_of_val(&set.clone()) > std::mem::size_of::<usize>());
    #[cfg(debug_assertions)]
    eprintln!("{:?}", Place::new(1, 1) - Place::new(0, 1));
    let list: SmallVec<[u8; 2]> = smallvec![3, 4];
    let bits: BitVec<u64, Lsb0> = BitVec::repeat(true, 70);
    assert!(bits[69] && alloc::vec![0; 2].len() == 2);
    output.line({
        #[allow(unused_imports)]
        use grid_core::draw::*;
        use grid_core::search;
        let line = search::bfs(0..7, [0], |&at, next| next.push((at + 1) % 7));
        line.count() * usize::from(list[1] - list[0])
    })
}

#[cfg(test)]
mod missing_on_purpose;
