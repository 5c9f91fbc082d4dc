//! The trait that lets a look-up take its argument by value or by reference.

/// A position or state to look up, given by value or by reference: `steps.get(pos)` and
/// `steps.get(&pos)` are the same.
pub trait Key<T> {
    #[doc(hidden)]
    fn key(&self) -> &T;
}

impl<T> Key<T> for T {
    fn key(&self) -> &T {
        self
    }
}

impl<T> Key<T> for &T {
    fn key(&self) -> &T {
        self
    }
}

/// A closure in `iter().filter(…)` gets a `&&T`. This impl accepts that, which a bound on
/// `Borrow<T>` would not.
impl<T> Key<T> for &&T {
    fn key(&self) -> &T {
        self
    }
}
