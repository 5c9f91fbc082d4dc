//! What makes a bundle large.

use super::parts::{Kind, Part, PartSet};
use crate::bundle::source::{Origin, Source};
use crate::show;
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

const PARTS_SHOWN: usize = 5;

/// A source without its unused code, and what is known about the parts that it had.
pub struct Trimmed {
    pub source: Source,
    pub(super) parts: Vec<Part>,
    /// For each part, the parts that its own text refers to.
    pub(super) references: Vec<PartSet>,
}

impl Trimmed {
    /// Lists the size of each crate in `bundle`, which is made from this source, and its largest
    /// parts, each with the chain of references that keeps it.
    pub fn largest_parts(&self, bundle: &Source) -> String {
        let mut crates: BTreeMap<&str, u64> = BTreeMap::new();
        let mut parts: BTreeMap<usize, (u64, Origin)> = BTreeMap::new();
        for &origin in &bundle.origins {
            *crates.entry(&origin.file.module).or_default() += 1;
            parts.entry(origin.part).or_insert((0, origin)).0 += 1;
        }
        crates.remove("");
        let crates = crates.iter().map(|(name, &size)| format!("{name} {}", show::grouped(size)));
        let mut text = format!("Bytes by crate: {}.", Vec::from_iter(crates).join(", "));

        text += "\nThe largest parts, and what keeps them:";
        let users = self.users(&parts.keys().copied().collect());
        let mut parts = Vec::from_iter(parts);
        parts.retain(|&(index, _)| index > 0 && self.parts[index].kind != Kind::Container);
        parts.sort_by_key(|(_, (size, _))| Reverse(*size));
        for &(index, (size, place)) in parts.iter().take(PARTS_SHOWN) {
            text += &format!("\n  {} bytes at {place}: ", show::grouped(size));
            text += &self.chain(index, &users);
        }
        text
    }

    /// For each part that a `kept` part refers to, the one that is fewest references from `main`.
    /// Chains that `main` does not reach start at a part that stays unnamed, such as an impl.
    fn users(&self, kept: &PartSet) -> BTreeMap<usize, usize> {
        let is_start = |&&index: &&usize| {
            !matches!(self.parts[index].kind, Kind::Named | Kind::Container | Kind::Import)
        };
        let mut users = BTreeMap::new();
        let mut seen = PartSet::new();
        // `main` is the first of these, since it is the first part of the file.
        for &start in kept.iter().filter(is_start) {
            let mut queue = VecDeque::from_iter(seen.insert(start).then_some(start));
            while let Some(user) = queue.pop_front() {
                for &used in self.references[user].iter().filter(|&&used| seen.insert(used)) {
                    users.insert(used, user);
                    queue.push_back(used);
                }
            }
        }
        users
    }

    /// Such as "`TABLE`, used by `lookup`, used by `answer`, used by `main`".
    fn chain(&self, index: usize, users: &BTreeMap<usize, usize>) -> String {
        let user_of =
            |used: &usize| users.get(used).filter(|_| self.parts[*used].names != ["main"]);
        let chain = std::iter::successors(Some(index), |used| user_of(used).copied());
        let chain = Vec::from_iter(chain.map(|index| &self.parts[index]));
        let reason = match chain[chain.len() - 1].kind {
            Kind::UserImpl | Kind::UserCall | Kind::CallInBlock => {
                ", which stays with its type and its trait"
            }
            Kind::OurImpl | Kind::OurCall | Kind::OurMethod { .. } => ", which the program needs",
            _ => "",
        };
        Vec::from_iter(chain.into_iter().map(describe)).join(", used by ") + reason
    }
}

fn describe(part: &Part) -> String {
    match (&part.kind, part.names.as_slice()) {
        (Kind::UserImpl | Kind::OurImpl | Kind::OurCall, [name, ..]) => {
            format!("an impl of `{name}`")
        }
        (Kind::UserCall, [name, ..]) => format!("a call of `{name}!`"),
        (Kind::CallInBlock, _) => "a macro call".into(),
        (_, [name, ..]) => format!("`{name}`"),
        (_, []) => "an item that always stays".into(),
    }
}
