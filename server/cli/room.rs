//! `siembra room`: look at a room that someone has complained about, and delete it.

use std::io::{IsTerminal, Write, stdin, stdout};

use anyhow::{Context, bail, ensure};
use clap::Subcommand;
use siembra_core::Side;
use siembra_table::LogKind;
use siembra_table::ids::{LinkId, WatchId};
use siembra_table::json::to_json;
use siembra_table::room::{Room, Words};
use siembra_table::tournament::Tournament;

use crate::live::log::fold;
use crate::store::{Archive, Reading};

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Show a room's game, names and chat, or a tournament's players
    Show {
        /// The room's link, its watch link, or either id
        link: String,
    },
    /// Delete a room, or a tournament and its rooms, for good. Whoever is in it is told
    Delete {
        /// The room's link, its watch link, or either id
        link: String,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
}

pub(super) async fn run(command: Command, database: &str) -> anyhow::Result<()> {
    let (Command::Show { link } | Command::Delete { link, .. }) = &command;
    let link = LinkId::find(link)
        .context("that holds no room's id, which is 32 hex digits after /r/ or /t/")?;
    let archive = Archive::open(database).await?;
    let (id, kind, log) = find(&archive, link).await?;
    let tournament = if kind == LogKind::Tournament {
        fold(id, log.clone(), |_: &Tournament, _| {}).await.ok()
    } else {
        None
    };
    let show = async |log| match &tournament {
        Some(tournament) => show_tournament(tournament),
        None => show(id, log).await,
    };
    let Command::Delete { yes, .. } = command else {
        return show(log).await;
    };
    if !yes {
        ensure!(
            stdin().is_terminal(),
            "there is nobody to ask, so add --yes to delete the room"
        );
        show(log).await?;
        eprint!("\nDelete it for good? [y/N] ");
        let answer = stdin().lines().next().transpose()?.unwrap_or_default();
        ensure!(
            answer.trim_start().starts_with(['y', 'Y']),
            "nothing was deleted"
        );
    }
    // The tournament goes first, or a server would make its rooms again.
    let rooms = tournament
        .iter()
        .flat_map(Tournament::rooms)
        .map(|(.., room)| room.watch_id());
    archive
        .delete(&[id].into_iter().chain(rooms).collect::<Vec<_>>())
        .await?;
    let what = tournament.map_or_else(
        || format!("room {id}"),
        |it| format!("tournament {}, and its rooms", it.id().watch_id()),
    );
    Ok(writeln!(stdout(), "Deleted the {what}.")?)
}

async fn find(archive: &Archive, link: LinkId) -> anyhow::Result<(WatchId, LogKind, Reading)> {
    for (id, _) in link.readings() {
        for kind in [LogKind::Room, LogKind::Tournament] {
            match archive.read(kind.key(id)).await? {
                Reading::NoRoom => {}
                log => return Ok((kind.key(id), kind, log)),
            }
        }
    }
    bail!("no room in this --database has that link")
}

fn show_tournament(tournament: &Tournament) -> anyhow::Result<()> {
    let (mut out, founding) = (stdout().lock(), tournament.founding());
    let status = format!("{:?}", tournament.status()).to_lowercase();
    writeln!(out, "Watch link   /t/{}", tournament.id().watch_id())?;
    writeln!(
        out,
        "Tournament   {}",
        founding
            .name
            .as_ref()
            .map_or_else(|| "no name".into(), to_json)
    )?;
    writeln!(
        out,
        "Game         {}, {status}, round {}",
        founding.position.rules().game().name,
        tournament.round()
    )?;
    for standing in tournament.standings(&tournament.scorecards()) {
        writeln!(
            out,
            "Player {:<5} {}",
            standing.player.id,
            to_json(&standing.player.name)
        )?;
    }
    Ok(())
}

/// What players wrote is quoted as JSON, so that it cannot pass for a line of ours.
async fn show(id: WatchId, log: Reading) -> anyhow::Result<()> {
    let mut times = Vec::new();
    let room = fold(id, log, |_: &Room, at| times.push(at)).await;
    let mut out = stdout().lock();
    writeln!(out, "Watch link   /r/{id}")?;
    let room = match room {
        Ok(room) => room,
        Err(error) => return Ok(writeln!(out, "Unreadable   {error}")?),
    };
    if let Some(fixture) = room.fixture() {
        writeln!(out, "Tournament   /t/{}", fixture.tournament.watch_id())?;
    }
    let (game, stores) = (room.game(), room.game().board().stores);
    let kind = format!("{:?}, {:?}", room.mode(), room.status()).to_lowercase();
    writeln!(
        out,
        "Game         {}, {kind}",
        game.position().rules().game().name
    )?;
    let (number, moves) = (room.game_number(), game.plies().len());
    writeln!(
        out,
        "Board        game {number}, move {moves}, {} to {}",
        stores.south, stores.north
    )?;
    for (label, time) in [("Made", times.first()), ("Last change", times.last())] {
        writeln!(
            out,
            "{label:<12} {}",
            time.copied().unwrap_or_default().date()
        )?;
    }
    for side in Side::BOTH {
        let name = room.names()[side].map_or_else(|| "no name".into(), to_json);
        writeln!(out, "{:<12} {name}", format!("{side:?}"))?;
    }
    for line in room.chat_after(0) {
        let words = match &line.words {
            Words::Phrase(phrase) => format!("{phrase:?}"),
            Words::Text(text) => to_json(text),
        };
        writeln!(out, "Chat, {}  {words}", line.side)?;
    }
    Ok(())
}
