//! Plays moves on a board that belongs to no room, so that worked examples use the real rules.

use axum::Json;
use serde::Deserialize;
use siembra_core::{Action, Pit, Side};

use super::extract::Body;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::protocol::{Move, Scene, Scenes};
use crate::room::Refusal;

const MAX_MOVES: usize = 100;

#[derive(Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<i64>,
}

pub(super) async fn play(Body(line): Body<Line>) -> Result<Json<Scenes>> {
    if line.moves.len() > MAX_MOVES {
        return Err(Error::BadRequest(format!("give at most {MAX_MOVES} moves")));
    }
    let mut position = line.setup.position(Side::South)?;
    let board = *position.board();
    let mut plies = Vec::new();
    for (index, pit) in line.moves.into_iter().enumerate() {
        let illegal = |cause: Refusal| Error::BadRequest(format!("moves[{index}]: {cause}"));
        let side = position
            .board()
            .turn
            .ok_or(Refusal::NotPlaying)
            .map_err(illegal)?;
        let action = Action::Sow(Pit::try_from(pit).map_err(|cause| illegal(cause.into()))?);
        let played = position
            .play(action)
            .map_err(|cause| illegal(cause.into()))?;
        position = played.position;
        plies.push(Scene {
            cause: Move::new(side, action),
            steps: played.steps,
            board: *position.board(),
        });
    }
    Ok(Json(Scenes {
        total: plies.len(),
        board,
        plies,
    }))
}
