//! The search's node for Oware.
//!
//! What a position is worth depends on which others have come up before it. So a node knows its
//! whole line since the last capture, and shares a key only with nodes that have the same line.
//! Keys of the pits alone would find more transpositions, and would make false proofs.

use std::iter::successors;
use std::rc::Rc;

use super::ring::{Harvest, Ring};
use super::{Oware, PITS, ending};
use crate::engine::network::{Network, PARTS};
use crate::engine::node::{Edge, Edges, Next, Node};
use crate::{Action, Pit, Side};

static NETWORK: Network<14> = Network::new(include_bytes!("../../../data/oware.weights"));

/// A position that has come up, and those before it. All the nodes below it share it.
struct Past {
    ring: Ring,
    before: Option<Rc<Past>>,
}

pub(super) struct WithHistory {
    ring: Ring,
    /// The mover's store, then the other. They decide when the game ends.
    stores: [u8; 2],
    past: Option<Rc<Past>>,
    quiet_moves: usize,
    /// The pits after the last capture, or at the search's root if there has been none below it.
    origin: Ring,
    /// A 1, then a digit in base 6 for each move since `origin`. `None` once they do not fit.
    trail: Option<u128>,
}

impl WithHistory {
    pub(super) fn new(game: &Oware, mover: Side) -> Self {
        let (board, history) = (&game.board, &game.history);
        let link = |before, ring| Some(Rc::new(Past { ring, before }));
        let stores = [board.stores[mover], board.stores[mover.other()]];
        Self {
            past: history.earlier().fold(None, link),
            quiet_moves: history.quiet_moves(),
            ..Self::afresh(Ring::new(&board.pits, mover), stores)
        }
    }

    fn afresh(ring: Ring, stores: [u8; 2]) -> Self {
        Self {
            ring,
            stores,
            past: None,
            quiet_moves: 0,
            origin: ring,
            trail: Some(1),
        }
    }

    fn is_repeated(&self) -> bool {
        let past = successors(self.past.as_deref(), |past| past.before.as_deref());
        past.skip(1).step_by(2).any(|past| past.ring == self.ring)
    }

    /// The node after a move, and the seeds that it captures. `here` is this node's position.
    fn after(&self, pit: Pit, here: &Rc<Past>) -> (Self, u8) {
        let mut ring = self.ring;
        let last = ring.sow(pit, |_| {});
        let [own, other] = self.stores;
        if let Harvest::Run(run) = ring.harvest(last) {
            let seeds = ring.0[run].iter_mut().map(std::mem::take).sum();
            return (Self::afresh(ring.turned(), [other, own + seeds]), seeds);
        }
        let longer = |trail: u128| trail.checked_mul(PITS.into())?.checked_add(pit.0.into());
        let node = Self {
            ring: ring.turned(),
            stores: [other, own],
            past: Some(Rc::clone(here)),
            quiet_moves: self.quiet_moves + 1,
            origin: self.origin,
            trail: self.trail.and_then(longer),
        };
        (node, 0)
    }

    /// The pits, then the stores.
    fn counts(&self) -> [u8; 14] {
        let mut counts = [0; 14];
        counts[..12].copy_from_slice(&self.ring.0);
        counts[12..].copy_from_slice(&self.stores);
        counts
    }

    /// By how much the mover's row is the fuller.
    fn row_lead(&self) -> i16 {
        let (own, other) = self.ring.rows();
        i16::from(own) - i16::from(other)
    }
}

impl Node for WithHistory {
    type Key = [u8; 32];

    /// The stores tell the root's line, with its longer past, from any that a capture began.
    fn key(&self) -> Option<Self::Key> {
        let mut key = [0; 32];
        key[..12].copy_from_slice(&self.origin.0);
        key[12..14].copy_from_slice(&self.stores);
        key[16..].copy_from_slice(&self.trail?.to_le_bytes());
        Some(key)
    }

    fn stake(&self) -> i16 {
        let (own, other) = self.ring.rows();
        i16::from(own + other)
    }

    fn estimate(&self) -> i16 {
        NETWORK.estimate(self.counts(), self.stake())
    }

    fn promise(edge: &Edge<Self>) -> i16 {
        match edge.next {
            Next::Over => PARTS * edge.gain,
            _ => PARTS * edge.gain - NETWORK.guess(edge.node.counts()),
        }
    }

    fn expand(&self, edges: &mut Edges<Self>) {
        let (ring, before) = (self.ring, self.past.clone());
        let here = Rc::new(Past { ring, before });
        for pit in ring.moves() {
            let (node, seeds) = self.after(pit, &here);
            let end = ending(node.ring, node.stores, node.quiet_moves, || {
                node.is_repeated()
            });
            let (next, swept) = match end {
                Some(_) => (Next::Over, -node.row_lead()),
                None => (Next::Other, 0),
            };
            edges.push(Edge {
                action: Action::Sow(pit),
                gain: i16::from(seeds) + swept,
                next,
                node,
            });
        }
    }
}
