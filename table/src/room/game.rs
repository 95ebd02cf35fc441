//! One game in a room: where it began, every move since, and how it ended.

use serde::{Deserialize, Serialize};
use siembra_core::{
    Action, ActionKind, Board, HeadStart, Outcome, Pit, Played, Position, Reason, Side, Step,
};

use crate::time::Timestamp;

/// A move with the whole position that it led to, so that reading it back runs no rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ply {
    pub side: Side,
    pub action: Action,
    pub position: Position,
}

impl Ply {
    /// Steps are not stored, so the move is played again on the position `before` it. If the rules
    /// now lead elsewhere there are none, and the stored board stands alone.
    pub fn movement(&self, before: &Position) -> Movement {
        let replayed = before.play(self.action).ok();
        let agreed = replayed.filter(|played| played.position.board() == self.position.board());
        match agreed {
            Some(played) => Movement::of(before, self.side, self.action, played),
            None => Movement {
                cause: Some(Move::new(self.side, self.action)),
                ..Movement::default()
            },
        }
    }
}

/// Who did what to the board. A swap has no `pit`.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Move {
    side: Side,
    pit: Option<Pit>,
    kind: ActionKind,
}

impl Move {
    pub fn new(side: Side, action: Action) -> Self {
        let (pit, kind) = (action.pit(), action.kind());
        Self { side, pit, kind }
    }
}

/// How the seeds moved, if any did.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Movement {
    /// Left out unless a move was the cause.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub cause: Option<Move>,
    /// The move as a record writes it, such as `61X`. Only in games whose records give more than its pit.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
    /// Playing them over the old pits and stores gives the new ones.
    steps: Vec<Step>,
    /// Why the move captured, where no note among the steps says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>", extend("enum" = ["empty_pit"])))]
    capture_reason: Option<&'static str>,
}

impl Movement {
    pub fn of(before: &Position, side: Side, action: Action, played: Played) -> Self {
        let cause = Some(Move::new(side, action));
        Self {
            cause,
            written: before.written(action, &played),
            ..played.into()
        }
    }
}

impl From<Played> for Movement {
    fn from(played: Played) -> Self {
        Self {
            cause: None,
            written: None,
            steps: played.steps,
            capture_reason: played.captured_at_empty_pit.then_some("empty_pit"),
        }
    }
}

/// What changed the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum BoardChange {
    Move,
    Takeback,
    Count,
    Rematch,
}

/// An end that no move brought about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub(crate) outcome: Outcome,
    /// After a count, the position with the rows swept.
    pub(super) counted: Option<Position>,
    /// The version of the tournament that gave this result, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ruled_as_of: Option<u64>,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            counted: None,
            ruled_as_of: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    began: Timestamp,
    start: Position,
    /// How many of the plies were made before the room was. They start no clock, and stay.
    given: usize,
    is_set_up: bool,
    /// Bounded by the rules, under which every game ends.
    plies: Vec<Ply>,
    ending: Option<Ending>,
}

impl Game {
    pub(super) fn new(
        start: Position,
        head_start: Option<HeadStart>,
        given: Vec<Ply>,
        began: Timestamp,
    ) -> Self {
        let is_dealt = head_start.is_some() || start.rules().could_deal(start.board());
        Self {
            began,
            is_set_up: !given.is_empty() || !is_dealt,
            start,
            given: given.len(),
            plies: given,
            ending: None,
        }
    }

    pub fn began(&self) -> Timestamp {
        self.began
    }

    /// Whether it began from a chosen position or line.
    pub(crate) fn is_set_up(&self) -> bool {
        self.is_set_up
    }

    pub(super) fn push(&mut self, ply: Ply) {
        self.plies.push(ply);
    }

    pub(super) fn truncate(&mut self, plies: usize) {
        self.plies.truncate(plies);
    }

    /// A ruling on a game that was counted leaves its board as the count did.
    pub(super) fn end(&mut self, mut ending: Ending) {
        let counted_before = self.ending.take().and_then(|earlier| earlier.counted);
        ending.counted = ending.counted.or(counted_before);
        self.ending = Some(ending);
    }

    /// It is 0 unless a tournament has given the result.
    pub(super) fn ruled_as_of(&self) -> u64 {
        (self.ending.as_ref().and_then(|ending| ending.ruled_as_of)).unwrap_or(0)
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.position_before(self.plies.len())
    }

    /// The position after `ply` moves, or the latest if there are fewer.
    pub(crate) fn position_before(&self, ply: usize) -> &Position {
        let played = self.plies.get(..ply).unwrap_or(&self.plies);
        played.last().map_or(&self.start, |ply| &ply.position)
    }

    /// The board as it now stands. Nobody is to move once the game is over, however it ended.
    pub fn board(&self) -> Board {
        let Some(ending) = &self.ending else {
            return *self.position().board();
        };
        let mut board = *ending.counted.as_ref().unwrap_or(self.position()).board();
        board.turn = None;
        board
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let board = self.position().board();
        let played_out = board.turn.is_none().then(|| Outcome {
            winner: board.leader(),
            reason: Reason::Seeds,
        });
        self.ending
            .as_ref()
            .map(|ending| ending.outcome)
            .or(played_out)
    }

    pub(super) fn has_moved(&self, side: Side) -> bool {
        (self.plies.iter().skip(self.given)).any(|ply| ply.side == side)
    }

    /// How many moves came before `side`'s last turn. A turn is all their moves in a row within
    /// one round, so extra moves and claims belong to it.
    pub(super) fn last_turn_of(&self, side: Side) -> Option<usize> {
        let last = self.plies.iter().rposition(|ply| ply.side == side)?;
        let round = |ply| self.position_before(ply).board().round;
        let same_turn = |&ply: &usize| self.plies[ply].side == side && round(ply) == round(last);
        (self.given..=last).rev().take_while(same_turn).last()
    }
}

/// How the finished games in a room have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Tally {
    south: u32,
    north: u32,
    draws: u32,
}

impl Tally {
    pub(super) fn with(mut self, game: &Game) -> Self {
        let outcome = game.outcome().filter(|outcome| !outcome.is_void());
        match outcome.map(|outcome| outcome.winner) {
            Some(Some(Side::South)) => self.south += 1,
            Some(Some(Side::North)) => self.north += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
        self
    }
}
