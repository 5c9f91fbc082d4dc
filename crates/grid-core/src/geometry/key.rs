//! What a look-up takes.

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

/// The closure of `iter().filter(…)` is given a reference to a reference, which `Borrow` would refuse.
impl<T> Key<T> for &&T {
    fn key(&self) -> &T {
        self
    }
}
