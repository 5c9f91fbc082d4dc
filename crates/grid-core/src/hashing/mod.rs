//! The hash and the hash set behind searches in a `Hashed` space, `Cycle` and `Plane`.

mod numbering;
mod quick_hash;

pub(crate) use numbering::Numbering;
pub(crate) use quick_hash::QuickHash;
