//! `siembra stats`: how much the server is played on, worked out from the rooms' logs.

use std::collections::BTreeMap;
use std::io::{Write, stdout};

use serde::Serialize;
use siembra_table::LogKind;
use siembra_table::room::{Mode, Room, Status};
use siembra_table::time::Timestamp;

use crate::live::log::fold;
use crate::store::{OperatorStore, Reading};

#[derive(Clone, Copy, Default, Serialize)]
struct Games {
    started: u64,
    finished: u64,
}

#[derive(Serialize)]
struct Row<'a> {
    day: &'a str,
    game: &'a str,
    mode: Mode,
    #[serde(flatten)]
    games: Games,
}

#[derive(Serialize)]
struct Stats<'a> {
    rooms: u64,
    /// Their games are among the rooms.
    tournaments: u64,
    /// Those of the rooms whose logs cannot be read to their end.
    unreadable: u64,
    games: Games,
    days: Vec<Row<'a>>,
}

/// By day in UTC, game and mode.
type Days = BTreeMap<(String, &'static str, Mode), Games>;

/// Counts a game as started once both seats are taken, and as finished once, even if its end is taken back.
fn counter(days: &mut Days) -> impl FnMut(&Room, Timestamp) {
    let (mut number, mut counted) = (1, Games::default());
    move |room, at| {
        if std::mem::replace(&mut number, room.game_number()) < room.game_number() {
            counted = Games::default();
        }
        let started = u64::from(room.status() != Status::Waiting).saturating_sub(counted.started);
        let finished =
            u64::from(room.status() == Status::Finished).saturating_sub(counted.finished);
        if started + finished > 0 {
            let game = room.game().position().rules().game().name;
            let day = days
                .entry((at.date().to_string(), game, room.mode()))
                .or_default();
            for games in [day, &mut counted] {
                games.started += started;
                games.finished += finished;
            }
        }
    }
}

pub(super) async fn run(database: &str, as_json: bool) -> anyhow::Result<()> {
    let store = OperatorStore::open(database).await?;
    let (mut days, mut rooms, mut unreadable, mut last) = (Days::new(), 0, 0, None);
    let mut tournaments = 0;
    while let logs = store.logs_after(last).await?
        && !logs.is_empty()
    {
        last = logs.last().map(|&(id, _)| id);
        for (id, kind) in logs {
            if kind == LogKind::Tournament {
                tournaments += 1;
            } else if let log = store.read(id).await?
                && log != Reading::NoLog
            {
                rooms += 1;
                unreadable += u64::from(fold(id, log, counter(&mut days)).await.is_err());
            }
        }
    }
    let games = Games {
        started: days.values().map(|games| games.started).sum(),
        finished: days.values().map(|games| games.finished).sum(),
    };
    let days = days.iter().map(|(&(ref day, game, mode), &games)| Row {
        day,
        game,
        mode,
        games,
    });
    let stats = Stats {
        rooms,
        tournaments,
        unreadable,
        games,
        days: days.collect(),
    };
    let text = if as_json {
        serde_json::to_string_pretty(&stats)?
    } else {
        lines(&stats).join("\n")
    };
    Ok(writeln!(stdout(), "{text}")?)
}

fn lines(stats: &Stats) -> Vec<String> {
    let mut lines = vec![format!("Rooms: {}", stats.rooms)];
    if stats.tournaments > 0 {
        lines.push(format!("Tournaments: {}", stats.tournaments));
    }
    if stats.unreadable > 0 {
        lines.push(format!("Rooms that cannot be read: {}", stats.unreadable));
    }
    let Games { started, finished } = stats.games;
    lines.push(format!(
        "Games in them: {started} started, {finished} finished"
    ));
    if !stats.days.is_empty() {
        lines.push("\nDay (UTC)   Game         Mode      Started  Finished".into());
    }
    lines.extend(stats.days.iter().map(|row @ Row { day, game, .. }| {
        let mode = format!("{:?}", row.mode).to_lowercase();
        let Games { started, finished } = row.games;
        format!("{day}  {game:<12} {mode:<8} {started:>8}  {finished:>8}")
    }));
    lines
}
