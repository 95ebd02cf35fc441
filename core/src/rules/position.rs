//! A moment in a game.

use serde::{Deserialize, Serialize};

use crate::games::{AnyGame, with_game};
use crate::rules::game::Game;
use crate::rules::step::{FirstLap, StepList, Witness};
use crate::{Action, Actions, Board, Landing, PositionError, Rules, Side, Step};

/// Everything needed to play on: the rules, the board, and counters that the board does not show.
///
/// It serialises whole. Reading one back checks only the board's shape and never runs the rules,
/// so a later fix to them cannot reject a stored position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "AnyGame")]
pub struct Position(pub(crate) AnyGame);

/// What an action led to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The position after it.
    pub position: Position,
    /// How the seeds got there.
    pub steps: Vec<Step>,
    /// Whether it captured by ending at an empty pit, which no [`Step::Note`] says.
    pub captured_at_empty_pit: bool,
}

impl Played {
    fn new(position: Position, list: StepList) -> Self {
        Self {
            position,
            steps: list.steps,
            captured_at_empty_pit: list.captured_at_empty_pit,
        }
    }
}

impl Position {
    /// The game and its options.
    pub fn rules(&self) -> Rules {
        Rules(self.0.options())
    }

    /// What the players see. Once its `turn` is `None`, its [`leader`](Board::leader) has won.
    pub fn board(&self) -> &Board {
        with_game!(&self.0, game => game.board())
    }

    /// What the side to move may do. It is empty once the game is over.
    pub fn actions(&self) -> Actions {
        let mut actions = Actions::new();
        if let Some(mover) = self.board().turn {
            // Not `collect`: with LTO at opt-level 3, LLVM 22 unrolls that into a loop for each
            // slot, and then analyses them for so long that the build seems to hang.
            with_game!(&self.0, game => game.actions(mover).for_each(|action| actions.push(action)));
        }
        actions
    }

    /// Whether the rules ever leave something to [claim](Action::Claim), if not now.
    pub fn has_claims(&self) -> bool {
        with_game!(&self.0, game => game.has_claims())
    }

    /// The round after which the options end the match, if they set one.
    pub fn round_limit(&self) -> Option<u8> {
        with_game!(&self.0, game => game.round_limit())
    }

    /// Whether the lead at the end of the present round, if there are rounds, decides the game.
    pub(crate) fn is_last_round(&self) -> bool {
        let round = self.board().round;
        round.is_none() || round == self.round_limit().map(u16::from)
    }

    /// Plays `action` for the side to move.
    pub fn play(&self, action: Action) -> Result<Played, IllegalAction> {
        let mut list = StepList::new();
        Ok(Played::new(self.after(action, &mut list)?, list))
    }

    /// Stops play here, whatever the game: each side banks what is in their own row, and the
    /// larger store wins. A game that is already over stays as it is.
    pub fn count(&self) -> Played {
        let (mut position, mut list) = (self.clone(), StepList::new());
        let board = with_game!(&mut position.0, game => &mut game.board);
        if board.turn.take().is_some() {
            board.sweep(&mut list);
        }
        Played::new(position, list)
    }

    /// Where the last seed of `action`'s first lap would fall, if it is a legal sowing.
    pub fn landing(&self, action: Action) -> Option<Landing> {
        let mut first_lap = FirstLap::default();
        self.after(action, &mut first_lap).ok()?;
        first_lap.landing
    }

    /// An action that ends the game in the mover's favour, and their lead after it.
    pub(crate) fn win_at_once(&self) -> Option<(Action, i16)> {
        let mover = self.board().turn?;
        self.actions().into_iter().find_map(|action| {
            let end = *self.after(action, &mut ()).ok()?.board();
            (end.turn.is_none() && end.leader() == Some(mover)).then(|| (action, end.lead(mover)))
        })
    }

    pub(crate) fn after(
        &self,
        action: Action,
        witness: &mut impl Witness,
    ) -> Result<Self, IllegalAction> {
        let mover = self.board().turn.ok_or(IllegalAction::GameOver)?;
        if !self.actions().contains(&action) {
            return Err(IllegalAction::NotAllowed { mover, action });
        }
        let mut position = self.clone();
        with_game!(&mut position.0, game => game.play(mover, action, witness));
        Ok(position)
    }
}

impl TryFrom<AnyGame> for Position {
    type Error = PositionError;

    fn try_from(game: AnyGame) -> Result<Self, PositionError> {
        let position = Self(game);
        position.board().check_shape(position.rules().game().pits)?;
        Ok(position)
    }
}

/// Why an action cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum IllegalAction {
    #[error("the game is over")]
    GameOver,
    #[error("{mover} cannot {action} now")]
    NotAllowed { mover: Side, action: Action },
}
