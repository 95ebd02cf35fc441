//! What the search needs to know of a position. Games provide it, and need not know the search.

use arrayvec::ArrayVec;
use bytemuck::Pod;

use crate::Action;
use crate::rules::action::MAX_ACTIONS;

/// A position that is not over, as its mover sees it.
///
/// Its *value* is what the mover will add to their lead from here on, so a game in which the
/// stores do not affect play can leave them out.
pub(crate) trait Node: Sized {
    type Key: Pod + Eq;

    /// Whether [`Node::endgame_index`] ever answers.
    const HAS_ENDGAME: bool = false;

    /// Equal only for nodes of one search that have the same future. `None` is never stored.
    fn key(&self) -> Option<Self::Key>;

    /// The value is certain to lie within this much of zero.
    fn stake(&self) -> i16;

    /// A guess at the value, within the stake, for where the search stops.
    fn estimate(&self) -> i16 {
        0
    }

    /// Adds an edge for each legal action, always in the same order.
    fn expand(&self, edges: &mut Edges<Self>);

    /// Edges with more promise are tried first.
    fn promise(edge: &Edge<Self>) -> i16 {
        edge.gain + if edge.next == Next::Same { 8 } else { 0 }
    }

    /// The node's own place in an endgame table of `len` places, if it has one. Such a node's
    /// value must be odd or even as its stake is.
    fn endgame_index(&self, _len: usize) -> Option<usize> {
        None
    }
}

/// An action and what it leads to.
pub(crate) struct Edge<N> {
    pub(crate) action: Action,
    /// What it adds to the mover's lead at once.
    pub(crate) gain: i16,
    pub(crate) next: Next,
    /// Meaningless once the game is [`Next::Over`].
    pub(crate) node: N,
}

impl<N> Edge<N> {
    /// The same edge, with its node in another form.
    pub(crate) fn leading_to<M>(&self, node: M) -> Edge<M> {
        Edge {
            action: self.action,
            gain: self.gain,
            next: self.next,
            node,
        }
    }
}

pub(crate) type Edges<N> = ArrayVec<Edge<N>, MAX_ACTIONS>;

/// Who moves after an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Same,
    Other,
    /// The game, or the round, has ended.
    Over,
}

/// Work to do on a node of whichever type a game chooses.
pub(crate) trait Visitor {
    type Output;

    fn visit<N: Node>(self, root: &N) -> Self::Output;
}
