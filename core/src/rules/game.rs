//! What a game's module provides.

use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::engine::ladder::{self, Ladder};
use crate::engine::node::Visitor;
use crate::engine::plain::Plain;
use crate::rules::step::Witness;
use crate::{Action, Board, OptionSpec, PositionError, RulesError, Side};

/// A game's name, size and options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct GameInfo {
    /// The name that a request or `Rules::new` takes.
    pub name: &'static str,
    /// The pits in each row.
    pub pits: u8,
    /// Every option, in the order in which to offer them.
    pub options: &'static [OptionSpec],
    /// Whether a perfect opener wins in the first turn, by relays that no person could follow.
    pub opener_wins: bool,
    #[serde(skip)]
    pub(crate) notation: Notation,
    /// Its other names and spellings, by which a record may call it. One that is also a value of
    /// one of its options, as Sungka is, chooses that value.
    #[serde(skip)]
    pub(crate) aliases: &'static [&'static str],
}

/// How a game's records are written. One reader takes them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Own,
    /// Toguz kumalak's: a move is the numbers of its first and last pit.
    Digits,
    /// Oware Game Notation, in which the game goes by the name `variant`.
    Ogn {
        variant: &'static str,
    },
}

/// One game, implemented by the type of its positions: the options, the board and any counters
/// that the board does not show. Its serialised form is stored, so fields may only be added, each
/// with a default. The board is a `pub(crate)` field named `board`, so that play can be stopped
/// from outside.
pub(crate) trait Game: Clone + Hash + Serialize + DeserializeOwned {
    const INFO: GameInfo;

    /// A field for each of [`GameInfo::options`].
    type Options: Copy + Serialize + DeserializeOwned;

    /// Refuses values that do not go together.
    fn check(_: Self::Options) -> Result<(), RulesError> {
        Ok(())
    }

    /// Whether these options let a player swap sides.
    fn has_swap(_: Self::Options) -> bool {
        false
    }

    /// The even start. Its board has each optional field that the game uses.
    fn start(options: Self::Options, first: Side) -> Self;

    /// Makes a position of a board that has the start's shape and fields, and `mover` to move.
    fn set_up(options: Self::Options, board: Board, mover: Side) -> Result<Self, PositionError>;

    fn options(&self) -> Self::Options;

    fn board(&self) -> &Board;

    /// What `mover`, who is to move, may do.
    fn actions(&self, mover: Side) -> impl Iterator<Item = Action> {
        self.board().pits[mover].occupied().map(Action::Sow)
    }

    /// Whether these options leave anything for the players to claim.
    fn has_claims(&self) -> bool {
        false
    }

    /// Whether these options have each game begin from a board drawn at random.
    fn is_dealt(&self) -> bool {
        false
    }

    /// The round after which the options end the match, if they set one.
    fn round_limit(&self) -> Option<u8> {
        None
    }

    /// Plays one of [`Game::actions`], unchecked.
    fn play(&mut self, mover: Side, action: Action, witness: &mut impl Witness);

    /// The most by which either side's lead can still change in this round. Proofs rest on it, so
    /// a game in which banked seeds can change hands must allow for those too.
    fn stake(&self) -> u16 {
        let pits = self.board().pits;
        pits.south.total() + pits.north.total()
    }

    /// A guess, within the stake, at what `mover` will yet add to their lead.
    fn estimate(&self, _mover: Side) -> i16 {
        0
    }

    /// How the computer plays at each of its strengths.
    fn ladder(&self) -> Ladder {
        ladder::USUAL
    }

    /// Hands the search its root. A game can have a faster node of its own.
    fn search<V: Visitor>(&self, mover: Side, visitor: V) -> V::Output {
        let game = self.clone();
        visitor.visit(&Plain { game, mover })
    }
}
