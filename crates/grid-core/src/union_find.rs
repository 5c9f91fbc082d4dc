//! Disjoint sets that can be merged.

use crate::search::Dense;

/// A union-find, or disjoint-set union. Each element starts in a set of its own, and sets can be
/// merged. One element of each set, its root, stands for it.
///
/// The elements are the states of any [`Dense`] space, such as the cells of a
/// [`Bounds`](crate::Bounds) or the integers of `0..n`.
///
/// ```
/// use grid_core::UnionFind;
/// let mut friends = UnionFind::new(1..=5);
/// assert_eq!(friends.union(1, 2), Some((1, 2)));
/// assert_eq!(friends.union(5, 2), Some((1, 5)));
/// assert_eq!(friends.union(1, 5), None);
/// assert_eq!((friends.find(5), friends.size(5), friends.set_count()), (1, 3, 3));
/// ```
///
/// # Panics
/// Every call panics on an element that is not one of those given to [`new`](Self::new).
///
/// # Cost
/// It takes four bytes an element. Every call but `new` takes nearly constant amortised time.
#[derive(Clone, Debug)]
pub struct UnionFind<E> {
    elements: E,
    /// For each element the number of its parent, or for a root the size of its set, negated.
    parent_or_size: Vec<i32>,
    set_count: usize,
}

impl<E: Dense> UnionFind<E> {
    /// Puts each of `elements` in a set of its own.
    ///
    /// # Panics
    /// If there are 2³¹ elements or more.
    #[track_caller]
    pub fn new(elements: E) -> Self {
        let set_count = elements.size();
        assert!(set_count <= i32::MAX as usize, "a union-find cannot hold {set_count} elements");
        Self { elements, parent_or_size: vec![-1; set_count], set_count }
    }

    /// The root of the set that holds `element`.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, element: E::State) -> E::State {
        let root = self.root_number(element);
        self.elements.state(root)
    }

    /// The number of elements in the set that holds `element`.
    #[inline]
    #[track_caller]
    pub fn size(&mut self, element: E::State) -> usize {
        let root = self.root_number(element);
        self.size_of_root(root)
    }

    /// The number of sets.
    pub fn set_count(&self) -> usize {
        self.set_count
    }

    /// Merges the sets of `a` and `b`. Returns their two roots as `(kept, absorbed)`, or `None` if
    /// they were one set already.
    ///
    /// The root of the larger set is kept, and that of `a` if the sizes are equal.
    #[inline]
    #[track_caller]
    pub fn union(&mut self, a: E::State, b: E::State) -> Option<(E::State, E::State)> {
        let (a, b) = (self.root_number(a), self.root_number(b));
        if a == b {
            return None;
        }
        let (kept, absorbed) =
            if self.size_of_root(a) < self.size_of_root(b) { (b, a) } else { (a, b) };
        self.parent_or_size[kept] += self.parent_or_size[absorbed];
        self.parent_or_size[absorbed] = kept as i32;
        self.set_count -= 1;
        Some((self.elements.state(kept), self.elements.state(absorbed)))
    }

    #[inline]
    fn size_of_root(&self, root: usize) -> usize {
        self.parent_or_size[root].unsigned_abs() as usize
    }

    #[inline]
    fn parent(&self, number: usize) -> Option<usize> {
        usize::try_from(self.parent_or_size[number]).ok()
    }

    /// Climbs to the root, and halves the path on the way so that the next climb is shorter.
    #[inline]
    #[track_caller]
    fn root_number(&mut self, element: E::State) -> usize {
        let mut at = self.elements.number(&element).expect("an element is outside the union-find");
        while let Some(parent) = self.parent(at) {
            let Some(grandparent) = self.parent(parent) else { return parent };
            self.parent_or_size[at] = grandparent as i32;
            at = grandparent;
        }
        at
    }
}
