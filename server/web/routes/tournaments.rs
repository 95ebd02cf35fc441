//! A tournament's routes.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use siembra_table::answers::{NewTournament, NextTournament};
use siembra_table::ids::{Access, JoinCode, RoomId, Token, TokenHash, WatchId};
use siembra_table::json::to_json;
use siembra_table::protocol::TournamentState;
use siembra_table::room::{Name, Refusal};
use siembra_table::tournament::{Change, Command, Founding, Player, PlayerId, Tournament};

use crate::assets;
use crate::error::{Error, Result};
use crate::limits::{Address, Rate};
use crate::live::TournamentHandle;
use crate::system::random;
use crate::web::AppState;
use crate::web::extract::{Body, InPath};
use crate::web::origin::BaseUrl;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct MadeTournament {
    id: RoomId,
    url: String,
    /// It works in place of `id` in every `GET`, joins nobody, and reveals `id` only if the code is shown.
    watch_id: WatchId,
    watch_url: String,
    /// It leads to `id` for as long as the tournament is kept.
    code: JoinCode,
    /// The organiser's.
    token: Token,
}

impl MadeTournament {
    fn answer(base: &str, founding: &Founding, token: Token) -> (StatusCode, Json<Self>) {
        let (id, watch_id) = (founding.tournament, founding.tournament.watch_id());
        let made = Self {
            id,
            url: format!("{base}/t/{id}"),
            watch_id,
            watch_url: format!("{base}/t/{watch_id}"),
            code: founding.code.clone(),
            token,
        };
        (StatusCode::CREATED, Json(made))
    }
}

pub(super) async fn create(
    app: AppState,
    BaseUrl(base): BaseUrl,
    address: Address,
    Body(mut request): Body<NewTournament>,
) -> Result<impl IntoResponse> {
    let (id, token) = (random::room_id(), random::token());
    let password = request.password.take();
    request.language = request.language.map(|tag| assets::language(&tag).into());
    let founding = request.founding(id, token.hash(), random::join_code())?;
    app.check_password(password.as_deref())?;
    app.limits.admit(Rate::StoredRoom, address)?;
    let made = app.live.create_tournament(founding).await?;
    Ok(MadeTournament::answer(&base, made.founding(), token))
}

/// The players who are carried over for the price of one stored room, which takes about as many bytes.
const PLAYERS_A_ROOM: usize = 8;

pub(super) async fn create_next(
    app: AppState,
    BaseUrl(base): BaseUrl,
    address: Address,
    finished: TournamentHandle,
    Body(mut request): Body<NextTournament>,
) -> Result<impl IntoResponse> {
    finished.may_play()?;
    let password = request.password.take();
    request.language = request.language.map(|tag| assets::language(&tag).into());
    let code = random::join_code();
    let (founding, token) = finished.read(|it| Ok(request.founding(it, code)?)).await?;
    app.check_password(password.as_deref())?;
    let members = founding.season.as_ref().map_or(0, |it| it.members.len());
    (app.limits).admit_many(Rate::StoredRoom, address, 1 + members / PLAYERS_A_ROOM)?;
    let made = app.live.create_next(&finished, founding, address).await?;
    Ok(MadeTournament::answer(&base, &made, token))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LatestTournament {
    /// It is null if the request had only a watch id.
    id: Option<RoomId>,
    watch_id: WatchId,
    /// Its place in the season, from 1.
    number: u16,
}

pub(super) async fn latest(
    app: AppState,
    tournament: TournamentHandle,
) -> Result<Json<LatestTournament>> {
    let (id, number) = app.live.latest_after(&tournament).await?;
    Ok(Json(LatestTournament {
        id: (tournament.access() == Access::Play).then_some(id),
        watch_id: id.watch_id(),
        number,
    }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct FoundTournament {
    id: RoomId,
}

pub(super) async fn find(
    app: AppState,
    address: Address,
    InPath(code): InPath,
) -> Result<Json<FoundTournament>> {
    app.limits.admit(Rate::CodeOverTime, address)?;
    let code = JoinCode::read(&code);
    let id = app.live.find_tournament(code, address).await?;
    Ok(Json(FoundTournament { id }))
}

pub(super) async fn state(
    app: AppState,
    tournament: TournamentHandle,
) -> Result<impl IntoResponse> {
    let copy = tournament.read(|it| Ok(it.clone())).await?;
    let json = to_json(&TournamentState::new(&copy, 1, app.live.uptime()));
    Ok(([(header::CONTENT_TYPE, "application/json")], json))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewPlayer {
    /// One line of up to 30 characters.
    name: String,
    /// With a token of your own, a retry after a lost answer gets the same answer.
    token: Option<Token>,
    /// The organiser's token, with which a player is added even while joining is closed.
    organiser: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct JoinedPlayer {
    player: PlayerId,
    token: Token,
}

pub(super) async fn join(
    tournament: TournamentHandle,
    Body(request): Body<NewPlayer>,
) -> Result<impl IntoResponse> {
    let token = request.token.unwrap_or_else(random::token);
    let (hash, by) = (
        token.hash(),
        request.organiser.as_deref().map(TokenHash::of),
    );
    let name = Name::required(&request.name)?;
    tournament
        .act(Command::Join {
            token: hash,
            name,
            by,
        })
        .await?;
    let player = tournament.read(move |it| Ok(holder(it, hash)?.id)).await?;
    Ok((StatusCode::CREATED, Json(JoinedPlayer { player, token })))
}

pub(super) fn holder(tournament: &Tournament, token: TokenHash) -> Result<&Player> {
    Ok(tournament.holder_of(token).ok_or(Refusal::BadToken)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewRound {
    /// The organiser's.
    token: String,
    /// From 1. For a round that has started, it changes nothing.
    round: u16,
}

pub(super) async fn start_round(
    tournament: TournamentHandle,
    Body(NewRound { token, round }): Body<NewRound>,
) -> Result<impl IntoResponse> {
    let by = TokenHash::of(&token);
    tournament.act(Command::Start { by, round }).await?;
    Ok(Json(Map::new()))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NewChange {
    token: String,
    change: Change,
}

pub(super) async fn change(
    tournament: TournamentHandle,
    Body(NewChange { token, change }): Body<NewChange>,
) -> Result<impl IntoResponse> {
    change.check().map_err(Error::bad_request)?;
    let by = TokenHash::of(&token);
    tournament.act(Command::Change { by, change }).await?;
    Ok(Json(Map::new()))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PlayerToken {
    token: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct OwnGame {
    /// The same token holds the player's seat in it. It is null for a bye, before they are paired, and once they have left.
    room: Option<RoomId>,
}

pub(super) async fn game(
    tournament: TournamentHandle,
    Body(PlayerToken { token }): Body<PlayerToken>,
) -> Result<Json<OwnGame>> {
    tournament.may_play()?;
    let token = TokenHash::of(&token);
    let read = tournament.read(move |it| {
        let player = holder(it, token)?;
        let game = it.game_of(player.id).filter(|_| !player.has_left);
        let is_return = it.decide(Command::Arrive { token })?.is_some();
        Ok((
            game.and_then(|game| it.room_of(it.round(), game)),
            is_return,
        ))
    });
    let (room, is_return) = read.await?;
    if is_return {
        tournament.act(Command::Arrive { token }).await?;
    }
    Ok(Json(OwnGame { room }))
}
