//! Plays moves on a board that belongs to no room, so that worked examples and records use the
//! real rules.

use axum::Json;
use axum::body::Bytes;
use serde::Deserialize;
use serde_json::value::RawValue;
use siembra_core::{Position, Record, Side};

use super::setup::{RequestedMove, Setup};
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
    /// Whether play stopped with a count, which is then one more ply, with no `move`.
    counted: Option<bool>,
    /// Whether to list what may be done on each board.
    actions: Option<bool>,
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
    let actions = |position: &Position| request.actions?.then(|| legal_moves(position));
    let mut page = HistoryPage {
        total,
        board: *position.board(),
        actions: actions(&position),
        plies: Vec::new(),
    };
    let mut report = |index, movement, after: &Position| {
        let board = *after.board();
        if index < from {
            (page.board, page.actions) = (
                board,
                (index + 1 == from.min(total))
                    .then(|| actions(after))
                    .flatten(),
            );
        } else if page.plies.len() < count {
            let actions = actions(after);
            page.plies.push(PlayedMove {
                movement,
                board,
                actions,
            });
        }
    };
    for (index, requested) in request.moves.iter().enumerate() {
        let (ply, played) = requested.play_at(index, &mut position)?;
        let mut movement = Movement::from(played);
        movement.cause = Some(Move::new(ply.side, ply.action));
        report(index, movement, &position);
    }
    if request.counted == Some(true) {
        let counted = position.count();
        let after = counted.position.clone();
        report(total, counted.into(), &after);
    }
    Ok(page)
}

fn legal_moves(position: &Position) -> Vec<Move> {
    let (mover, actions) = (position.board().turn, position.actions().into_iter());
    actions
        .filter_map(|action| Some(Move::new(mover?, action)))
        .collect()
}
