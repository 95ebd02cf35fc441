//! Alpha-beta with a null window, which keeps track of what it has proven.

use std::ops::Neg;

use arrayvec::ArrayVec;

use super::Progress;
use super::endgame::Endgame;
use super::table::{Bucket, Record, Table};
use super::underway::Underway;
use crate::engine::node::{Edge, Edges, Next, Node};
use crate::rules::action::MAX_ACTIONS;

/// Nodes between two calls of `stop`.
const POLL: u64 = 256;

/// A shallower search is quicker than a read from main memory.
const WORTH_A_PROBE: u8 = 3;

/// With this much depth in hand nearly every result is a proof.
const TO_THE_END: u8 = 100;

/// Added to an edge's place in the queue, it puts the edge behind all others.
const PUT_OFF: i32 = -1 << 26;

/// A value, or a bound on one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) seeds: i16,
    /// Whether it holds for perfect play to the end, with no estimate behind it.
    pub(super) proven: bool,
}

impl Value {
    const fn proven(seeds: i16) -> Self {
        let proven = true;
        Self { seeds, proven }
    }

    const fn plus(self, gain: i16) -> Self {
        let seeds = self.seeds + gain;
        Self { seeds, ..self }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        let seeds = -self.seeds;
        Self { seeds, ..self }
    }
}

/// Where a node is kept in the tables.
#[derive(Clone, Copy, Default)]
struct Places {
    endgame: Option<usize>,
    bucket: Option<Bucket>,
}

/// One search. Its methods give `None` once it has been told to stop.
pub(super) struct Searcher<'a, N: Node> {
    pub(super) table: Table<'a, N::Key>,
    pub(super) endgame: Endgame<'a>,
    pub(super) underway: Underway<'a>,
    pub(super) progress: Progress,
    pub(super) stop: &'a mut dyn FnMut(&Progress) -> bool,
}

impl<N: Node> Searcher<'_, N> {
    /// The value of taking `edge`, by MTD(f): tests that close in on it from `guess`.
    pub(super) fn value(&mut self, edge: &Edge<N>, depth: u8, guess: i16) -> Option<Value> {
        let (mut lower, mut upper) = (Value::proven(i16::MIN), Value::proven(i16::MAX));
        let mut seeds = guess;
        while lower.seeds < upper.seeds {
            let target = seeds.max(lower.seeds + 1);
            let bound = self.test(edge, depth, target)?;
            seeds = bound.seeds;
            if seeds >= target {
                lower = bound;
            } else {
                upper = bound;
            }
        }
        let proven = lower.proven && upper.proven;
        Some(Value { seeds, proven })
    }

    /// Whether taking `edge` is worth `target`, looking `depth` actions ahead, this one included.
    /// The answer is a lower bound if it reaches `target`, and an upper bound if not.
    pub(super) fn test(&mut self, edge: &Edge<N>, depth: u8, target: i16) -> Option<Value> {
        let places = self.places(edge, depth - 1, target);
        self.follow(edge, places, depth - 1, target)
    }

    /// Starts to load the entries of the node after `edge`, unless its stake settles the test.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it runs for every edge")]
    fn places(&self, edge: &Edge<N>, depth: u8, target: i16) -> Places {
        let slack = edge.node.stake() - (target - edge.gain).abs();
        if edge.next == Next::Over || depth < WORTH_A_PROBE || slack < 0 {
            return Places::default();
        }
        let endgame = self.endgame.place(&edge.node);
        let bucket = if endgame.is_some() && depth >= TO_THE_END {
            None
        } else {
            edge.node.key().and_then(|key| self.table.bucket(&key))
        };
        Places { endgame, bucket }
    }

    #[inline]
    fn follow(&mut self, edge: &Edge<N>, places: Places, depth: u8, target: i16) -> Option<Value> {
        let rest = match edge.next {
            Next::Over => Value::proven(0),
            Next::Same => self.search(&edge.node, places, depth, target - edge.gain)?,
            Next::Other => -self.search(&edge.node, places, depth, 1 + edge.gain - target)?,
        };
        Some(rest.plus(edge.gain))
    }

    #[inline]
    fn is_known_to_reach(&self, edge: &Edge<N>, places: Places, depth: u8, target: i16) -> bool {
        let rest = match edge.next {
            Next::Over => Ok(Value::proven(0)),
            Next::Same => self.recall(&edge.node, places, depth, target - edge.gain),
            Next::Other => {
                (self.recall(&edge.node, places, depth, 1 + edge.gain - target)).map(Neg::neg)
            }
        };
        rest.is_ok_and(|rest| rest.seeds + edge.gain >= target)
    }

    /// Answers a test without searching, or else names the edge to try first if one is known.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "most nodes end here, without a call")]
    fn recall(
        &self,
        node: &N,
        places: Places,
        depth: u8,
        target: i16,
    ) -> Result<Value, Option<u8>> {
        let stake = node.stake();
        let (least, most) = match places.endgame {
            Some(place) => self.endgame.bounds(place, stake),
            None => (-stake, stake),
        };
        if least >= target {
            return Ok(Value::proven(least));
        }
        if most < target {
            return Ok(Value::proven(most));
        }
        if depth == 0 {
            let (seeds, proven) = (node.estimate(), false);
            return Ok(Value { seeds, proven });
        }
        let found = (places.bucket).and_then(|bucket| self.table.get(bucket, &node.key()?));
        let record = found.ok_or(None)?;
        let (seeds, proven) = (record.value, record.is_proven());
        if (proven || record.effort >= depth) && record.is_lower() == (seeds >= target) {
            Ok(Value { seeds, proven })
        } else {
            Err(Some(record.edge()))
        }
    }

    #[inline]
    fn search(&mut self, node: &N, places: Places, depth: u8, target: i16) -> Option<Value> {
        self.progress.nodes += 1;
        let is_due = self.progress.nodes.is_multiple_of(POLL) && self.progress.depth > 0;
        if is_due && (self.stop)(&self.progress) {
            return None;
        }
        match self.recall(node, places, depth, target) {
            Ok(value) => Some(value),
            Err(hint) => self.branch(node, places, depth, target, hint),
        }
    }

    /// Tests each edge of `node` until one reaches `target`, and stores the outcome.
    fn branch(
        &mut self,
        node: &N,
        places: Places,
        depth: u8,
        target: i16,
        hint: Option<u8>,
    ) -> Option<Value> {
        let start = self.progress.nodes;
        let mut edges = Edges::new();
        node.expand(&mut edges);

        // An edge that banks enough at once needs no table.
        let is_sure = |edge: &Edge<N>| {
            let at_risk = if edge.next == Next::Over {
                0
            } else {
                edge.node.stake()
            };
            Some(edge.gain - at_risk).filter(|&least| least >= target)
        };
        if let Some(least) = edges.iter().find_map(is_sure) {
            return Some(Value::proven(least));
        }

        // Ranking the edges fills the wait for their entries.
        let mut below = ArrayVec::<Places, MAX_ACTIONS>::new();
        for edge in &edges {
            below.push(self.places(edge, depth - 1, target));
        }
        // Each holds an edge's promise above its index, so the greatest is the next to try.
        let mut queue = ArrayVec::<i32, MAX_ACTIONS>::new();
        for (index, edge) in (0..).zip(&edges) {
            let is_hint = hint == Some(index);
            let promise = if is_hint {
                i16::MAX - 1
            } else {
                N::promise(edge)
            };
            queue.push(i32::from(promise) << 8 | i32::from(index));
        }
        // The loads above are all under way, so asking after every edge costs little more than one.
        for (at, edge) in edges.iter().enumerate().filter(|_| depth > WORTH_A_PROBE) {
            if self.is_known_to_reach(edge, below[at], depth - 1, target) {
                queue[at] = i32::from(i16::MAX) << 8 | (queue[at] & 0xff);
                break;
            }
        }

        let (mut best, mut best_index) = (Value::proven(i16::MIN), 0);
        let mut left = edges.len();
        while left > 0 {
            let next = queue.iter().fold(i32::MIN, |a, &b| a.max(b));
            let [index, ..] = next.to_le_bytes();
            let at = usize::from(index);
            let shared = below[at].bucket.filter(|_| left < edges.len());
            if next >= PUT_OFF / 2 && self.underway.has(shared) {
                queue[at] += PUT_OFF;
                continue;
            }
            (queue[at], left) = (i32::MIN, left - 1);
            self.underway.set(shared, true);
            let value = self.follow(&edges[at], below[at], depth - 1, target)?;
            self.underway.set(shared, false);
            if value.seeds >= target {
                (best, best_index) = (value, index);
                break;
            }
            if value.seeds > best.seeds {
                (best.seeds, best_index) = (value.seeds, index);
            }
            best.proven &= value.proven;
        }

        let is_lower = best.seeds >= target;
        if best.proven
            && let Some(place) = places.endgame
            && self
                .endgame
                .learn(place, node.stake(), best.seeds, is_lower)
        {
            return Some(best);
        }
        if let (Some(bucket), Some(key)) = (places.bucket, node.key()) {
            let [cost, ..] = (self.progress.nodes - start + 2).ilog2().to_le_bytes();
            let effort = if best.proven { 2 * cost } else { depth };
            let edge = hint.filter(|_| !is_lower).unwrap_or(best_index);
            let record = Record::new(best.seeds, effort, edge, is_lower, best.proven);
            self.table.put(bucket, &key, record);
        }
        Some(best)
    }
}
