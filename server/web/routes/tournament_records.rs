//! A tournament's games as records.

use std::fmt::Write;

use axum::response::IntoResponse;
use serde::Deserialize;
use siembra_core::{Record, Sides};
use siembra_table::answers::record_of;
use siembra_table::ids::RoomId;
use siembra_table::tournament::{Game, GameOutcome};

use crate::error::{Error, Result};
use crate::live::TournamentHandle;
use crate::web::AppState;
use crate::web::extract::Params;

/// Each is read from the store.
const MAX_RECORDS: usize = 1200;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Download {
    /// Only this round's games.
    round: Option<u16>,
}

pub(super) async fn download(
    app: AppState,
    tournament: TournamentHandle,
    Params(query): Params<Download>,
) -> Result<impl IntoResponse> {
    let copy = tournament.read(|it| Ok(it.clone())).await?;
    // A game that was dropped, or in which nobody moved, has nothing to record.
    let is_wanted = |&(round, game, _): &(u16, &Game, RoomId)| {
        query.round.is_none_or(|it| it == round)
            && copy.game(round, game.number).is_some()
            && game.outcome() != Some(GameOutcome::NotPlayed)
    };
    let rooms: Vec<_> = copy.rooms().filter(is_wanted).collect();
    if rooms.len() > MAX_RECORDS {
        return Err(Error::bad_request(format!(
            "there are over {MAX_RECORDS} games, so ask for one round at a time"
        )));
    }
    let mut text = String::new();
    for (_, game, id) in rooms {
        let mut record = match (app.live.read_room(id).await, game.result_without_a_room()) {
            (Ok(room), _) => record_of(&room, room.game()),
            (Err(Error::RoomNotFound), Some(outcome)) => {
                let mut record = Record::new(copy.founding().position.clone());
                record.outcome = Some(outcome);
                record
            }
            (Err(Error::RoomNotFound), None) => continue,
            (Err(error), _) => return Err(error),
        };
        // The room may have yet to hear of a ruling, or of a new name.
        record.outcome = game.ruling().or(record.outcome);
        if let Some(players) = copy.lineup(game) {
            record.names = Sides::from_fn(|side| Some(players.names[side].to_string()));
        }
        let _ = writeln!(text, "{record}");
    }
    Ok((super::attachment("games.txt"), text))
}
