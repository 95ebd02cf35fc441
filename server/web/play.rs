//! Plays moves on a board that belongs to no room, so that worked examples and records use the
//! real rules.

use anyhow::{Context, ensure};
use axum::Json;
use axum::body::Bytes;
use serde::Deserialize;
use serde_json::value::RawValue;
use siembra_core::{Action, ActionKind, IllegalAction, Pit, Position, Record, Side};

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::json::from_json;
use crate::limits;
use crate::protocol::{HistoryPage, PlayedMove};
use crate::room::{Move, Movement};

/// Room for the longest record's moves as objects.
pub(super) const MAX_BODY: usize = 2 * 1024 * 1024;

/// Moves from a position. `from` and `count` choose those to report.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PlayRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<RequestedMove>,
    from: Option<usize>,
    count: Option<usize>,
}

/// A pit for the side to move to sow, or a move as the API writes it.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a pit, or a move's side, pit and kind")]
pub(super) enum RequestedMove {
    Pit(i64),
    Move {
        side: Option<Side>,
        pit: Option<i64>,
        kind: Option<ActionKind>,
    },
}

impl RequestedMove {
    /// Plays the move that stands at `index` in a request's `moves`.
    pub(super) fn play_at(self, index: usize, position: &mut Position) -> Result<PlayedMove> {
        let illegal = |cause| Error::BadRequest(format!("moves[{index}]: {cause}"));
        self.play(position).map_err(illegal)
    }

    fn play(self, position: &mut Position) -> anyhow::Result<PlayedMove> {
        let mover = position.board().turn.ok_or(IllegalAction::GameOver)?;
        let (side, pit, kind) = match self {
            Self::Pit(pit) => (None, Some(pit), None),
            Self::Move { side, pit, kind } => (side, pit, kind),
        };
        ensure!(side != Some(mover.other()), "it is {mover}'s turn");
        let pit = pit.map(Pit::try_from).transpose()?;
        let action = Action::new(kind.unwrap_or_default(), pit)
            .context(pit.map_or("the pit is missing", |_| "a swap has no pit"))?;
        let played = position.play(action)?;
        *position = played.position.clone();
        let (mut movement, board) = (Movement::from(played), *position.board());
        movement.cause = Some(Move::new(mover, action));
        Ok(PlayedMove { movement, board })
    }
}

/// Parsed JSON takes many times the space of its text, so the text's parts are measured first.
pub(super) async fn play(bytes: Bytes) -> Result<Json<HistoryPage>> {
    #[derive(Deserialize)]
    struct Moves<'a> {
        #[serde(borrow)]
        moves: &'a RawValue,
    }
    if bytes.len() > limits::MAX_BODY {
        let parsed = serde_json::from_slice::<Moves>(&bytes);
        let moves = parsed
            .map_err(|error| Error::BadRequest(error.to_string()))?
            .moves
            .get();
        if bytes.len() - moves.len() > limits::MAX_BODY {
            let (what, limit) = ("body without its moves", limits::MAX_BODY);
            return Err(Error::TooLarge { what, limit });
        }
        if moves.matches([',', '[', '{']).count() > 5 * Record::MAX_MOVES + 1 {
            return Err(too_many_moves());
        }
    }
    page(&from_json(&bytes).map_err(Error::BadRequest)?).map(Json)
}

fn too_many_moves() -> Error {
    Error::BadRequest(format!("give at most {} moves", Record::MAX_MOVES))
}

/// Every move is checked, so that a wrong line is refused whichever part is asked for.
fn page(request: &PlayRequest) -> Result<HistoryPage> {
    let total = request.moves.len();
    if total > Record::MAX_MOVES {
        return Err(too_many_moves());
    }
    let from = request.from.unwrap_or(0);
    let count = request
        .count
        .unwrap_or(HistoryPage::PAGE)
        .min(HistoryPage::PAGE);
    let mut position = request.setup.position(Side::South)?;
    let mut board = *position.board();
    let mut plies = Vec::new();
    for (index, requested) in request.moves.iter().enumerate() {
        let played = requested.play_at(index, &mut position)?;
        if index < from {
            board = played.board;
        } else if plies.len() < count {
            plies.push(played);
        }
    }
    Ok(HistoryPage {
        total,
        board,
        plies,
    })
}
