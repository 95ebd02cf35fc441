//! The routes that ask the engine: any position, a room's hint, and a game's review.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use siembra_core::{Position, Side};

use super::App;
use super::extract::{Body, Params};
use super::history::GameQuery;
use super::setup::{RequestedMove, Setup, play_all};
use crate::computer::{MovesToReview, Review};
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::live::RoomHandle;
use crate::protocol::{ScoredMove, Snapshot};
use crate::room::{Mode, Status};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Scores {
    /// Only in a room's hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_id: Option<u64>,
    side: Side,
    /// How many moves ahead it looked.
    depth: u8,
    /// Every legal move, best first. A certain win comes before any estimate, and a certain loss after.
    moves: Vec<ScoredMove>,
}

/// A position, and any moves that lead on from it. A board alone cannot show what went before.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct AnalysisRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Option<Vec<RequestedMove>>,
}

pub(super) async fn position(
    State(app): State<Arc<App>>,
    address: Address,
    Body(AnalysisRequest { setup, moves }): Body<AnalysisRequest>,
) -> Result<Json<Scores>> {
    let start = setup.position(Side::South)?;
    let last = play_all(address, &start, moves.unwrap_or_default())
        .await?
        .pop();
    let position = last.map_or(start, |ply| ply.position);
    score(&app, address, position, None).await
}

pub(super) async fn hint(
    State(app): State<Arc<App>>,
    address: Address,
    room: RoomHandle,
) -> Result<Json<Scores>> {
    let present = room.read(|Snapshot { room, .. }| match (room.mode(), room.status()) {
        (Mode::Online, _) => Err(Error::NoAnalysis("a game between two people has no hints")),
        (_, Status::Playing) => Ok((room.game().position().clone(), room.turn_id())),
        _ => Err(Error::NoAnalysis("no game is being played")),
    });
    let (position, turn_id) = present.await?;
    score(&app, address, position, Some(turn_id)).await
}

async fn score(
    app: &App,
    address: Address,
    position: Position,
    turn_id: Option<u64>,
) -> Result<Json<Scores>> {
    let side = position.board().turn;
    let side = side.ok_or(Error::NoAnalysis("the game is over"))?;
    let (depth, moves) = app.computer.analyse(address, position).await?;
    let moves = moves
        .iter()
        .map(|it| ScoredMove::new(side, it.score, it.grade));
    Ok(Json(Scores {
        turn_id,
        side,
        depth,
        moves: moves.collect(),
    }))
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    address: Address,
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<Review>> {
    let moves = room.read(move |snapshot| match query.game(snapshot.room)? {
        game if game.outcome().is_some() => Ok(MovesToReview::new(
            game.position_before(0),
            game.plies(),
            query.from,
            None,
        )),
        _ => Err(Error::NoAnalysis("a game is reviewed once it is over")),
    });
    let moves = moves.await?;
    app.computer.review(address, moves).await.map(Json)
}

/// Any game's moves, to be judged from `from` on.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ReviewRequest {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<RequestedMove>,
    from: Option<usize>,
    /// The thought for each move, which is kept within 5 to 300 ms. By default the moves share 15 s.
    move_ms: Option<u64>,
}

pub(super) async fn review_moves(
    State(app): State<Arc<App>>,
    address: Address,
    Body(request): Body<ReviewRequest>,
) -> Result<Json<Review>> {
    let start = request.setup.position(Side::South)?;
    let plies = play_all(address, &start, request.moves).await?;
    let time = request.move_ms.map(Duration::from_millis);
    let moves = MovesToReview::new(&start, &plies, request.from.unwrap_or(0), time);
    drop(plies);
    app.computer.review(address, moves).await.map(Json)
}
