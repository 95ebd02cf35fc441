//! A room's games, past and present: their moves, their boards and their records.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use siembra_core::{Record, Sides};

use super::App;
use super::extract::Params;
use super::origin::ClientIp;
use super::play::off_thread;
use crate::error::{Error, Result};
use crate::live::RoomHandle;
use crate::protocol::{Move, MoveList, Scene, Scenes};
use crate::room::{Game, Room};

/// Which part of which game. By default it is the present game, from its start.
#[derive(Deserialize)]
pub(super) struct Stretch {
    game_number: Option<usize>,
    #[serde(default)]
    pub(super) from: usize,
    count: Option<usize>,
}

impl Stretch {
    fn number(&self, room: &Room) -> usize {
        self.game_number.unwrap_or(room.game_number())
    }

    pub(super) fn game<'a>(&self, room: &'a Room) -> Result<&'a Game> {
        room.game_numbered(self.number(room))
            .ok_or(Error::NoSuchGame)
    }
}

#[derive(Serialize)]
pub(super) struct NumberedList {
    game_number: usize,
    #[serde(flatten)]
    list: MoveList,
}

pub(super) async fn moves(
    room: RoomHandle,
    Params(stretch): Params<Stretch>,
) -> Result<Json<NumberedList>> {
    room.read(move |snapshot| {
        let game = stretch.game(snapshot.room)?;
        let in_round = |(index, ply)| Move::from(ply).on(game.position_before(index).board());
        let list = MoveList {
            rules: game.position().rules().into(),
            position: *game.position_before(0).board(),
            moves: game.plies().iter().enumerate().map(in_round).collect(),
            result: game.outcome(),
        };
        let game_number = stretch.number(snapshot.room);
        Ok(Json(NumberedList { game_number, list }))
    })
    .await
}

pub(super) async fn scenes(
    room: RoomHandle,
    Params(stretch): Params<Stretch>,
) -> Result<Json<Scenes>> {
    room.read(move |snapshot| {
        let game = stretch.game(snapshot.room)?;
        let count = stretch.count.unwrap_or(Scenes::PAGE).min(Scenes::PAGE);
        let plies = game
            .plies()
            .iter()
            .enumerate()
            .skip(stretch.from)
            .take(count);
        let plies = plies.map(|(index, ply)| Scene {
            cause: ply.into(),
            steps: ply.steps(game.position_before(index)),
            board: *ply.position.board(),
        });
        Ok(Json(Scenes {
            total: game.plies().len(),
            board: *game.position_before(stretch.from).board(),
            plies: plies.collect(),
        }))
    })
    .await
}

pub(super) async fn record(
    State(app): State<Arc<App>>,
    ClientIp(ip): ClientIp,
    room: RoomHandle,
    Params(stretch): Params<Stretch>,
) -> Result<impl IntoResponse> {
    app.limits.admit_analysis(ip)?;
    let (record, number) = room
        .read(move |snapshot| {
            let (room, game) = (snapshot.room, stretch.game(snapshot.room)?);
            let mut record = Record::new(game.position_before(0).clone());
            record.moves = game
                .plies()
                .iter()
                .map(|ply| (ply.side, ply.action))
                .collect();
            record.names = Sides::from_fn(|side| room.names()[side].map(ToString::to_string));
            record.outcome = game.outcome();
            Ok((record, stretch.number(room)))
        })
        .await?;
    let game = record.start.rules().game().name;
    let extension = record.extension();
    let download = format!("attachment; filename=\"{game}-{number}.{extension}\"");
    // A notation that marks captures has to play the game through.
    let text = off_thread(move || Ok(record.to_string())).await?;
    Ok(([(header::CONTENT_DISPOSITION, download)], text))
}
