//! Things that refer to each other, put in order without recursion.

pub(super) struct Order {
    /// Every index, each after those that it refers to, except round a cycle.
    pub inner_first: Vec<usize>,
    pub cycles: Vec<Cycle>,
}

/// A reference `from` one index `to` another that leads back to it.
pub(super) struct Cycle {
    pub from: usize,
    pub to: usize,
    /// Up to [`SHOWN`] indices on the way, starting with `to`.
    path: Vec<usize>,
}

const SHOWN: usize = 8;

impl Cycle {
    /// `A → B → A`.
    pub fn describe<'a>(&self, name: impl Fn(usize) -> &'a str) -> String {
        let gap = (self.path.last() != Some(&self.from)).then_some(["…", name(self.from)]);
        let names = self.path.iter().map(|&index| name(index)).chain(gap.into_iter().flatten());
        names.chain([name(self.to)]).collect::<Vec<_>>().join(" → ")
    }
}

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    OnPath(usize),
    Done,
}

/// `edges` lists, for each index, those that it refers to.
pub(super) fn order(edges: &[Vec<usize>]) -> Order {
    let mut order = Order { inner_first: Vec::new(), cycles: Vec::new() };
    let mut visits = vec![Visit::Unseen; edges.len()];
    for start in 0..edges.len() {
        if !matches!(visits[start], Visit::Unseen) {
            continue;
        }
        visits[start] = Visit::OnPath(0);
        let mut path = vec![(start, edges[start].iter())];
        while let Some((from, pending)) = path.last_mut() {
            let from = *from;
            match pending.next().map(|&to| (to, visits[to])) {
                Some((to, Visit::Unseen)) => {
                    visits[to] = Visit::OnPath(path.len());
                    path.push((to, edges[to].iter()));
                }
                Some((to, Visit::OnPath(position))) => {
                    let path = path[position..].iter().take(SHOWN).map(|&(index, _)| index).collect();
                    order.cycles.push(Cycle { from, to, path });
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[from] = Visit::Done;
                    order.inner_first.push(from);
                    path.pop();
                }
            }
        }
    }
    order
}

pub(super) fn distinct(indices: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut indices: Vec<_> = indices.collect();
    indices.sort_unstable();
    indices.dedup();
    indices
}
