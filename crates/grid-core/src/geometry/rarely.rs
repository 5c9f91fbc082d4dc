//! A hint to the compiler.

/// Marks the branch that calls it as seldom taken. The compiler then keeps it a real branch, which
/// the processor predicts well, instead of computing both outcomes every time.
#[cold]
#[inline]
pub(crate) fn rarely() {}
