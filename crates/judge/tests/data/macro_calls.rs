//! A whole program whose items are written by macros. It checks itself, and then gives the sample's
//! answer.

mod library {
    macro_rules! constants { ($($name:ident = $value:expr),*) => { $(pub const $name: u8 = $value;)* } }
    macro_rules! function { ($name:ident, $helper:ident) => { pub fn $name() -> u8 { $helper() } } }
    macro_rules! marked { ($Type:ty) => { impl Marked for $Type {} } }
    macro_rules! getter { ($value:expr) => { pub fn get(&self) -> u8 { $value } } }

    pub struct Guard;
    pub trait Marked { fn is_marked(&self) -> bool { true } }
    pub trait Unmarked { fn is_marked(&self) -> bool { false } }
    impl Unmarked for &Guard {}
    impl Guard { getter!(1); }

    fn helper() -> u8 { 3 }
    /* A line that looks like a comment of its own ends this one.
    // */
    #[allow(dead_code)]
    fn unused_helper() -> u8 { 4 }

    constants!(WALL = b'#', LIMIT = 2);
    function!(three, helper);
    marked!(Guard);
    thread_local!(pub static CACHE: u8 = helper());
}

use library::{LIMIT as RENAMED, *};

fn main() {
    // Without the constant, this pattern would match everything.
    assert!(!matches!(b'.', WALL) && RENAMED == 2);
    // Without the impl of `Marked`, this would call the method of `Unmarked`.
    assert!((&Guard).is_marked());
    println!("{}", Guard.get() + three() + CACHE.with(|cached| *cached));
}
