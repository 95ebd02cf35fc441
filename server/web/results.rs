//! A tournament's results as a spreadsheet, and its games as records.

use std::fmt::Write;
use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;

use super::App;
use super::extract::Params;
use super::history::record_of;
use crate::assets::translate;
use crate::error::{Error, Result};
use crate::live::TournamentHandle;
use crate::tournament::{Game, PlayerId, Standing, Tournament};

/// Each is read from the store.
const MAX_RECORDS: usize = 1200;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Download {
    /// That of the headings. By default it is English.
    language: Option<String>,
    /// Only this round's games.
    round: Option<u16>,
}

/// A spreadsheet takes a cell that begins with anything but a letter for a formula, a number or a
/// date, and a semicolon for a new cell. The apostrophes keep both as text.
fn as_text(text: &str) -> String {
    let guarded = |part: &str| {
        if part.starts_with(char::is_alphabetic) {
            part.to_owned()
        } else {
            format!("'{part}")
        }
    };
    text.split(';').map(guarded).collect::<Vec<_>>().join(";")
}

/// Such as "won v 7", where 7 is the opponent's number.
fn game_text(game: &Game, player: PlayerId, language: &str) -> Option<String> {
    let side = game.side_of(player)?;
    let Some(players) = game.players() else {
        return Some(translate(language, "results.bye").into());
    };
    let key = match game.result.map(|result| result.winner) {
        None => "results.playing",
        Some(None) => "results.drew",
        Some(Some(winner)) if winner == side => "results.won",
        Some(Some(_)) => "results.lost",
    };
    Some(translate(language, key).replace("{player}", &players[side.other()].to_string()))
}

fn table(tournament: &Tournament, language: &str) -> csv::Result<Vec<u8>> {
    // Without the mark, Excel takes the file for the system's own encoding.
    let mut bytes = "\u{feff}".as_bytes().to_vec();
    let mut file = csv::Writer::from_writer(&mut bytes);
    let heading = |name| translate(language, &format!("results.{name}")).to_owned();
    let rounds = (1..=tournament.round())
        .map(|round| heading("round").replace("{round}", &round.to_string()));
    file.write_record(
        ["rank", "player", "name", "points", "buchholz", "seeds"]
            .map(heading)
            .into_iter()
            .chain(rounds),
    )?;
    for Standing {
        rank,
        player,
        tally,
    } in tournament.standings()
    {
        let points = |halves: u32| (f64::from(halves) / 2.0).to_string();
        let totals = [
            rank.to_string(),
            player.id.to_string(),
            as_text(&player.name.to_string()),
            points(tally.halves),
            points(tally.buchholz_halves),
            tally.seeds.to_string(),
        ];
        let rounds = tournament.rounds().iter().map(|games| {
            let texts = games
                .iter()
                .filter_map(|game| game_text(game, player.id, language));
            texts.collect::<Vec<_>>().join(", ")
        });
        file.write_record(totals.into_iter().chain(rounds))?;
    }
    file.flush()?;
    drop(file);
    Ok(bytes)
}

pub(super) async fn spreadsheet(
    tournament: TournamentHandle,
    Params(query): Params<Download>,
) -> Result<impl IntoResponse> {
    let copy = tournament.read(|it| Ok(it.clone())).await?;
    // It writes to memory, and every row is as long as the first.
    let bytes = table(&copy, &query.language.unwrap_or_default()).map_err(|_| Error::Busy)?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (
            header::CONTENT_DISPOSITION,
            "attachment; filename=\"results.csv\"",
        ),
    ];
    Ok((headers, bytes))
}

pub(super) async fn records(
    State(app): State<Arc<App>>,
    tournament: TournamentHandle,
    Params(query): Params<Download>,
) -> Result<impl IntoResponse> {
    let copy = tournament.read(|it| Ok(it.clone())).await?;
    let rooms: Vec<_> = copy
        .rooms()
        .filter(|(round, ..)| query.round.is_none_or(|it| it == *round))
        .collect();
    if rooms.len() > MAX_RECORDS {
        return Err(Error::BadRequest(format!(
            "there are over {MAX_RECORDS} games, so ask for one round at a time"
        )));
    }
    let mut text = String::new();
    for (_, game, id) in rooms {
        let room = match app.rooms.read_room(id).await {
            Err(Error::RoomNotFound) => continue,
            room => room?,
        };
        let mut record = record_of(&room, room.game());
        // A name may have been changed since, and perhaps for good reason.
        if let Some(players) = copy.lineup(game) {
            record.names =
                siembra_core::Sides::from_fn(|side| Some(players.names[side].to_string()));
        }
        let _ = writeln!(text, "{record}");
    }
    Ok((
        [(
            header::CONTENT_DISPOSITION,
            "attachment; filename=\"games.txt\"",
        )],
        text,
    ))
}
