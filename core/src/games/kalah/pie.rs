//! The pie rule: the second player may swap sides instead of making their first move.

use serde::{Deserialize, Serialize};

use super::packed::Packed;
use crate::Action;
use crate::engine::node::{Edge, Edges, Next, Node};

/// Where a game stands with its one chance to swap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pie {
    /// The opener has yet to finish their first turn.
    Coming,
    /// The side to move may swap.
    Offered,
    /// The chance has passed, or there never was one.
    #[default]
    Gone,
}

impl Pie {
    /// Where it stands after an action, which `passes` the turn or does not.
    pub(super) fn after(self, passes: bool) -> Self {
        match self {
            Self::Coming if passes => Self::Offered,
            Self::Coming => Self::Coming,
            Self::Offered | Self::Gone => Self::Gone,
        }
    }
}

/// The search's node for a game in which a swap can still come, so that the stores affect play.
#[derive(Clone, Copy)]
pub(super) struct WithPie {
    pub(super) rows: Packed,
    pub(super) pie: Pie,
    /// By how much the mover's store is the larger.
    pub(super) lead: i16,
}

impl WithPie {
    /// The rows, if they alone decide the value. Only then may the tables hold the node.
    fn settled(&self) -> Option<&Packed> {
        (self.pie == Pie::Gone).then_some(&self.rows)
    }

    fn after(&self, edge: &Edge<Packed>) -> Edge<Self> {
        let passes = edge.next == Next::Other;
        let lead = self.lead + edge.gain;
        edge.leading_to(Self {
            rows: edge.node,
            pie: self.pie.after(passes),
            lead: if passes { -lead } else { lead },
        })
    }
}

impl Node for WithPie {
    type Key = <Packed as Node>::Key;

    const HAS_ENDGAME: bool = true;

    fn key(&self) -> Option<Self::Key> {
        self.settled()?.key()
    }

    /// A swap turns the lead round, on top of what the rows can still change.
    fn stake(&self) -> i16 {
        let swing = self.settled().map_or(2 * self.lead.abs(), |_| 0);
        self.rows.stake() + swing
    }

    /// Whoever may swap takes the better side of the board.
    fn estimate(&self) -> i16 {
        let margin = self.lead + self.rows.estimate();
        let margin = match self.pie {
            Pie::Gone => margin,
            Pie::Coming => -margin.abs(),
            Pie::Offered => margin.abs(),
        };
        margin - self.lead
    }

    fn expand(&self, edges: &mut Edges<Self>) {
        let mut sowings = Edges::new();
        self.rows.expand(&mut sowings);
        edges.extend(sowings.iter().map(|edge| self.after(edge)));
        if self.pie == Pie::Offered {
            // The opener moves next, and sees the board just as the mover does now.
            let pie = Pie::Gone;
            edges.push(Edge {
                action: Action::Swap,
                gain: -2 * self.lead,
                next: Next::Other,
                node: Self { pie, ..*self },
            });
        }
    }

    fn promise(edge: &Edge<Self>) -> i16 {
        Packed::promise(&edge.leading_to(edge.node.rows))
    }

    fn endgame_index(&self, len: usize) -> Option<usize> {
        self.settled()?.endgame_index(len)
    }
}
