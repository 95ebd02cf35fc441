//! Iterative deepening over the actions at the root.

use std::cmp::Reverse;

use super::Score;
use super::searcher::{Searcher, Value};
use crate::engine::node::{Edge, Edges, Node};
use crate::small::sorted;

fn score<N>(edge: &Edge<N>, value: Value, lead: i16) -> Score {
    Score {
        action: edge.action,
        margin: lead + value.seeds,
        proven: value.proven,
    }
}

impl<N: Node> Searcher<'_, N> {
    /// Scores every edge, best first, for a mover who is `lead` ahead.
    pub(super) fn score_all(&mut self, edges: &Edges<N>, lead: i16, max_depth: u8) -> Vec<Score> {
        let (seeds, proven) = (0, false);
        let mut values = vec![Value { seeds, proven }; edges.len()];
        for depth in 1..=max_depth.max(1) {
            // Estimates of different depths do not compare, so a pass counts only when whole.
            let deeper = edges.iter().zip(&values).map(|(edge, &value)| {
                if value.proven {
                    Some(value)
                } else {
                    self.value(edge, depth, value.seeds)
                }
            });
            let Some(deeper) = deeper.collect() else {
                break;
            };
            values = deeper;
            self.progress.depth = depth;
            if values.iter().all(|value| value.proven) {
                break;
            }
        }
        let pairs = edges.iter().zip(values);
        let scores = pairs.map(|(edge, v)| score(edge, v, lead));
        sorted(scores, |score| Reverse(score.margin))
    }

    /// Finds the best edge, the earliest among equals, at each of `depths` in turn. The score is
    /// proven only if no other edge can beat it.
    pub(super) fn find_best(
        &mut self,
        edges: &Edges<N>,
        lead: i16,
        depths: impl Iterator<Item = u8>,
    ) -> Score {
        let (seeds, proven) = (0, false);
        let mut best = (0, Value { seeds, proven });
        for depth in depths {
            let Some(proven) = self.improve(edges, depth, &mut best) else {
                break;
            };
            self.progress.depth = depth;
            if proven {
                return score(&edges[best.0], best.1, lead);
            }
        }
        best.1.proven = false;
        score(&edges[best.0], best.1, lead)
    }

    /// Values the `best` edge afresh, then lets each other one challenge it, so a pass that is
    /// cut short still helps. Says whether all of it was proven.
    fn improve(&mut self, edges: &Edges<N>, depth: u8, best: &mut (usize, Value)) -> Option<bool> {
        let first = best.0;
        if !best.1.proven {
            best.1 = self.value(&edges[first], depth, best.1.seeds)?;
        }
        let mut proven = best.1.proven;
        for (index, edge) in edges.iter().enumerate().filter(|&(i, _)| i != first) {
            // A proof has no use for an equal, and equals are the dearest to rule out.
            let wins_ties = index < best.0 && depth < u8::MAX;
            let target = best.1.seeds + i16::from(!wins_ties);
            let mut value = self.test(edge, depth, target)?;
            if value.seeds >= target {
                value = self.value(edge, depth, value.seeds)?;
                if value.seeds >= target {
                    *best = (index, value);
                }
            }
            proven &= value.proven;
        }
        Some(proven)
    }
}
