//! A room's games, past and present: their moves, their boards and their records.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use siembra_core::{Record, Sides};

use super::extract::Params;
use crate::error::{Error, Result};
use crate::live::RoomHandle;
use crate::protocol::{HistoryPage, MoveList, PlayedMove};
use crate::room::{Game, Happening, Room};

/// Which part of which game. By default it is the present game, from its start.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct GameQuery {
    /// An earlier game in the room, from 1.
    game_number: Option<usize>,
    /// The first move, from 0.
    #[serde(default)]
    pub(super) from: usize,
    /// At most 100.
    count: Option<usize>,
}

impl GameQuery {
    fn number(&self, room: &Room) -> usize {
        self.game_number.unwrap_or(room.game_number())
    }

    pub(super) fn game<'a>(&self, room: &'a Room) -> Result<&'a Game> {
        room.game_numbered(self.number(room))
            .ok_or(Error::NoSuchGame)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct NumberedList {
    game_number: usize,
    #[serde(flatten)]
    list: MoveList,
}

pub(super) async fn moves(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<NumberedList>> {
    room.read(move |snapshot| {
        let game = query.game(snapshot.room)?;
        let mut list = MoveList::new(game.position_before(0), game.outcome());
        for (index, ply) in game.plies().iter().enumerate() {
            list.push(ply.side, ply.action, game.position_before(index));
        }
        let game_number = query.number(snapshot.room);
        Ok(Json(NumberedList { game_number, list }))
    })
    .await
}

pub(super) async fn page(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<Json<HistoryPage>> {
    let count = query
        .count
        .unwrap_or(HistoryPage::PAGE)
        .min(HistoryPage::PAGE);
    // The room only copies them out. Their steps are worked out here, in the background.
    let copied = room.read(move |snapshot| {
        let game = query.game(snapshot.room)?;
        let plies = game.plies().iter().skip(query.from).take(count).cloned();
        Ok((
            game.plies().len(),
            game.position_before(query.from).clone(),
            plies.collect::<Vec<_>>(),
        ))
    });
    let (total, start, plies) = copied.await?;
    let befores = [&start]
        .into_iter()
        .chain(plies.iter().map(|ply| &ply.position));
    let plies = plies.iter().zip(befores).map(|(ply, before)| PlayedMove {
        movement: ply.movement(before),
        board: *ply.position.board(),
        actions: None,
    });
    let (board, plies) = (*start.board(), plies.collect());
    Ok(Json(HistoryPage {
        total,
        board,
        actions: None,
        plies,
    }))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Recent {
    /// The last 16, oldest first.
    happenings: Vec<Happening>,
}

pub(super) async fn recent(room: RoomHandle) -> Result<Json<Recent>> {
    let happenings = room.read(|snapshot| Ok(snapshot.room.recent())).await?;
    Ok(Json(Recent { happenings }))
}

pub(super) fn record_of(room: &Room, game: &Game) -> Record {
    let mut record = Record::new(game.position_before(0).clone());
    record.moves = game
        .plies()
        .iter()
        .map(|ply| (ply.side, ply.action))
        .collect();
    record.names = Sides::from_fn(|side| room.names()[side].map(ToString::to_string));
    if let Some((side, step)) = room.computer().zip(room.strength()) {
        record.names[side] = Some(match step.level() {
            level if level.strength() == step => format!("Siembra ({level:?})"),
            _ => format!("Siembra (step {step})"),
        });
    }
    record.date = Some(game.began().date().to_string().replace('-', "."));
    record.outcome = game.outcome();
    record
}

pub(super) async fn record(
    room: RoomHandle,
    Params(query): Params<GameQuery>,
) -> Result<impl IntoResponse> {
    let read = room.read(move |now| {
        Ok((
            record_of(now.room, query.game(now.room)?),
            query.number(now.room),
        ))
    });
    let (record, number) = read.await?;
    let game = record.start.rules().game().name;
    let extension = record.extension();
    let download = format!("attachment; filename=\"{game}-{number}.{extension}\"");
    Ok((
        [(header::CONTENT_DISPOSITION, download)],
        record.to_string(),
    ))
}
