//! A whole program whose items are written by macros. Every name with `unused` or `Unused` in it
//! can be cut. It checks itself, and then gives the sample's answer.
#![allow(dead_code, unused_imports)]

mod library {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    macro_rules! constants { ($($name:ident = $value:expr),*) => { $(pub const $name: u8 = $value;)* } }
    macro_rules! function { ($name:ident, $helper:ident) => { pub fn $name() -> u8 { $helper() } } }
    macro_rules! zero { ($($Number:ty)*) => { $(impl UnusedZero for $Number { fn zero() -> Self { 0 } })* } }
    macro_rules! counted { ($Type:ty) => { impl Drop for $Type { fn drop(&mut self) { DROPS.fetch_add(1, Relaxed); } } } }
    macro_rules! marked { ($Type:ty) => { impl Marked for $Type {} } }
    macro_rules! getter { ($value:expr) => { pub fn get(&self) -> u8 { $value } } }
    macro_rules! modular {
        ($Name:ident, $modulus:expr) => {
            pub struct $Name(pub u8);
            impl std::ops::Add for $Name {
                type Output = Self;
                fn add(self, other: Self) -> Self { Self((self.0 + other.0) % $modulus) }
            }
        };
    }

    pub static DROPS: AtomicU8 = AtomicU8::new(0);
    pub struct Guard;
    pub struct UnusedGuard;
    pub trait UnusedZero { fn zero() -> Self; }
    pub trait Marked { fn is_marked(&self) -> bool { true } }
    pub trait Unmarked { fn is_marked(&self) -> bool { false } }
    impl Unmarked for &Guard {}
    impl Marked for UnusedGuard { fn is_marked(&self) -> bool { helper() > 0 } }
    impl Guard { getter!(5); }
    impl UnusedGuard { getter!(unused_helper()); }

    fn helper() -> u8 { 3 }
    fn unused_helper() -> u8 { 4 }

    constants!(WALL = b'#');
    constants!(LIMIT = 2);
    function!(three, helper);
    function!(unused_four, unused_helper);
    zero!(u8 u16);
    counted!(Guard);
    counted!(UnusedGuard);
    marked!(Guard);
    modular!(Mod5, 5);
    modular!(UnusedMod, unused_helper());
    thread_local!(pub static UNUSED_CACHE: u8 = unused_helper());
    thread_local!(pub static CACHE: u8 = helper());
}

use library::LIMIT as RENAMED;
use library::{Marked, UnusedMod, *};

fn main() {
    // Without the constant, this pattern would match everything.
    assert!(!matches!(b'.', WALL) && RENAMED == 2);
    // Without the impl of `Marked`, this would call the method of `Unmarked`.
    assert!((&Guard).is_marked() && Guard.get() == 5);
    assert!(DROPS.load(std::sync::atomic::Ordering::Relaxed) >= 1);
    println!("{}", (Mod5(3) + Mod5(3)).0 + three() + CACHE.with(|cached| *cached));
}
