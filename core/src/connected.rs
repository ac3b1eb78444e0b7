//! Cells that must hang together, on any graph whose cells are numbered.

use crate::bits::BitSet;

/// What is known of a group of cells that is to be connected.
pub(crate) struct Group<const WORDS: usize, N> {
    /// Each member is joined to one of these: any one sure cell, or the cells on a board's edge.
    pub roots: BitSet<WORDS>,
    /// The cells that are members.
    pub sure: BitSet<WORDS>,
    /// Those and the cells that may be.
    pub possible: BitSet<WORDS>,
    /// The cells that touch a cell.
    pub neighbors: N,
}

impl<const WORDS: usize, N: Fn(usize) -> BitSet<WORDS>> Group<WORDS, N> {
    /// The cells that can be joined to the roots, unless a sure one cannot. No other is a member.
    pub fn reachable(&self) -> Option<BitSet<WORDS>> {
        let reached = self.flood(self.possible, self.possible);
        (self.sure - reached).is_empty().then_some(reached)
    }

    /// Tries one of the `suspects`, and returns it if it is a cut cell: one that must be a member,
    /// as the group falls apart without it. Otherwise it clears all that a way around it avoids.
    ///
    /// Begin with the reachable cells that are not sure, and call this until none is left. Each
    /// call is one flood, so that a job can pause between them.
    pub fn next_cut(&self, suspects: &mut BitSet<WORDS>) -> Option<usize> {
        let cell = suspects.next()?;
        let reached = self.flood(self.possible - BitSet::only(cell), self.sure);
        if !(self.sure - reached).is_empty() {
            return Some(cell);
        }
        *suspects &= reached;
        None
    }

    /// Spreads from the roots `within` some cells, breadth first, and no further than `goal` needs.
    fn flood(&self, within: BitSet<WORDS>, goal: BitSet<WORDS>) -> BitSet<WORDS> {
        let (mut reached, mut front) = (self.roots & within, self.roots & within);
        while !front.is_empty() && !(goal - reached).is_empty() {
            spread(&mut reached, &mut front, &within, &self.neighbors);
        }
        reached
    }
}

/// Takes a flood one step on from its `front`, and tells from how many cells.
#[inline]
pub(crate) fn spread<const WORDS: usize>(
    reached: &mut BitSet<WORDS>,
    front: &mut BitSet<WORDS>,
    within: &BitSet<WORDS>,
    neighbors: impl Fn(usize) -> BitSet<WORDS>,
) -> usize {
    let (mut around, mut cells) = (BitSet::EMPTY, 0);
    for cell in *front {
        around |= neighbors(cell);
        cells += 1;
    }
    *front = (around & *within) - *reached;
    *reached |= *front;
    cells
}

#[test]
fn a_corridor_is_cut_and_a_ring_is_not() {
    // 0 - 1 - 2 - 70, then a ring 70 - 71 - 73 - 72, a spur 73 - 74, and 99 on its own.
    let edges = [(0, 1), (1, 2), (2, 70), (70, 71), (70, 72), (71, 73), (72, 73), (73, 74)];
    let set = |cells: &[usize]| BitSet::<2>::from_iter(cells.iter().copied());
    let neighbors = |cell| {
        let both_ways = edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both_ways.filter(|edge| edge.0 == cell).map(|edge| edge.1).collect()
    };
    let joined = set(&[0, 1, 2, 70, 71, 72, 73, 74]);
    let (roots, sure) = (set(&[0]), set(&[0, 73]));
    let group = Group { roots, sure, possible: joined | set(&[99]), neighbors };
    assert_eq!(group.reachable(), Some(joined));
    let (mut suspects, mut cuts) = (joined - sure, BitSet::EMPTY);
    while !suspects.is_empty() {
        cuts |= group.next_cut(&mut suspects).into_iter().collect();
    }
    assert_eq!(cuts, set(&[1, 2, 70]));
    assert_eq!(Group { sure: set(&[0, 99]), ..group }.reachable(), None);
}
