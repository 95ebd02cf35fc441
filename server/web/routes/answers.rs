//! The routes that store nothing. The table crate works out their answers, and these only choose
//! the thread that it does so on.

use axum::Json;
use axum::body::Bytes;
use serde::Deserialize;
use serde_json::value::RawValue;
use siembra_core::Record;
use siembra_table::answers::{
    AnalysisRequest, Attempt, GameList, GameQuery, ListedPuzzle, NamedList, NamedPuzzle,
    PlayRequest, PositionToScore, PuzzleAnswer, PuzzleList, PuzzleQuery, Review, ReviewRequest,
    Scores,
};
use siembra_table::json::from_json;
use siembra_table::protocol::HistoryPage;

use crate::error::{Error, Result};
use crate::limits::{Address, MAX_BODY, background};
use crate::web::extract::{Body, InPath, Params};
use crate::web::{AppState, RoomHandle};

/// Room for the longest record that can be read, with its numbers and its claims.
pub(super) const LONGEST_RECORD: usize = 512 * 1024;

/// Room for the longest record's moves as objects.
pub(super) const LONGEST_LINE: usize = 2 * 1024 * 1024;

pub(super) async fn games() -> Result<Json<GameList>> {
    Ok(Json(GameList::new()?))
}

pub(super) async fn read_record(bytes: Bytes) -> Result<Json<NamedList>> {
    Ok(Json(NamedList::new(Record::read(&bytes))?))
}

/// Parsed JSON takes many times the space of its text, so the text's parts are measured first.
pub(super) async fn play(bytes: Bytes) -> Result<Json<HistoryPage>> {
    #[derive(Deserialize)]
    struct Moves<'a> {
        #[serde(borrow)]
        moves: &'a RawValue,
    }
    if bytes.len() > MAX_BODY {
        let parsed = serde_json::from_slice::<Moves>(&bytes);
        let moves = parsed
            .map_err(|error| Error::bad_request(error.to_string()))?
            .moves
            .get();
        if bytes.len() - moves.len() > MAX_BODY {
            let (what, limit) = ("body without its moves", MAX_BODY);
            return Err(Error::TooLarge { what, limit });
        }
        if moves.matches([',', '[', '{']).count() > 5 * Record::MAX_MOVES + 1 {
            return Err(PlayRequest::too_many_moves().into());
        }
    }
    let request: PlayRequest = from_json(&bytes).map_err(Error::bad_request)?;
    Ok(Json(request.play()?))
}

pub(super) async fn analyse(
    app: AppState,
    address: Address,
    Body(request): Body<AnalysisRequest>,
) -> Result<Json<Scores>> {
    let position = background::run_if(request.has_moves(), address, || request.position());
    app.computer.score(address, position.await?).await.map(Json)
}

pub(super) async fn hint(
    app: AppState,
    address: Address,
    room: RoomHandle,
) -> Result<Json<Scores>> {
    let position = room.read(|now| Ok(PositionToScore::for_a_hint(now.room)?));
    app.computer.score(address, position.await?).await.map(Json)
}

pub(super) async fn review_moves(
    app: AppState,
    address: Address,
    Body(request): Body<ReviewRequest>,
) -> Result<Json<Review>> {
    let moves = background::run(address, async { request.moves() });
    app.computer.review(address, moves.await??).await.map(Json)
}

pub(super) async fn review_game(
    app: AppState,
    address: Address,
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<Review>> {
    let moves = room.read(move |now| Ok(query.to_review(now.room)?));
    app.computer.review(address, moves.await?).await.map(Json)
}

pub(super) async fn puzzles(Params(query): Params<PuzzleQuery>) -> Result<Json<PuzzleList>> {
    Ok(Json(query.list()?))
}

pub(super) async fn puzzle(InPath(id): InPath) -> Result<Json<ListedPuzzle>> {
    Ok(Json(NamedPuzzle::find(&id)?.describe()))
}

pub(super) async fn judge_puzzle(
    app: AppState,
    address: Address,
    InPath(id): InPath,
    body: Result<Body<Attempt>>,
) -> Result<Json<PuzzleAnswer>> {
    let (puzzle, Body(attempt)) = (NamedPuzzle::find(&id)?, body?);
    let answer = app
        .computer
        .study(address, move |_, stop| attempt.judge(puzzle, stop));
    answer.await??.map(Json).ok_or(Error::Busy)
}
