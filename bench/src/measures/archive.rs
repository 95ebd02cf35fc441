//! What a long history costs. The games are played through the server, so they are real ones.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use siembra_core::Board;
use tokio::time::sleep;

use crate::client::check;
use crate::load::percentile;
use crate::peers::Siembra;
use crate::report::Report;
use crate::rig::{ROUNDS, Rig};
use crate::table::{Table, kalah, start_of};

/// Longer than Siembra keeps an empty room in memory.
const QUIET: Duration = Duration::from_secs(45);

/// A room's id, and its last board.
type Finished = (String, Board);

pub async fn measure(rig: &Rig, report: &mut Report) -> Result<()> {
    let growing = rig.new_database();
    let server = rig.siembra(&growing).await?;
    let siembra = Arc::new(Siembra::new(&server.url));
    let (mut games, mut archives) = (Vec::new(), Vec::new());
    for (case, size) in [("10000_games", 10_000), ("100000_games", 100_000)] {
        games.extend(play(&siembra, games.len()..size).await?);
        sleep(QUIET).await;
        report.add(
            "mib_after_rooms_have_gone",
            case,
            server.resident_kib()? / 1024.0,
        );

        let copy = rig.new_database();
        let backup = rig
            .command(&growing)?
            .arg("backup")
            .arg(&copy)
            .status()
            .await?;
        ensure!(backup.success(), "the backup failed");
        archives.push((case, size, copy));
    }
    server.stop().await?;

    for _ in 0..ROUNDS {
        for (case, size, database) in &archives {
            let [start_up, room_load, one_move] = visit(rig, database, &games[..*size]).await?;
            report.add("archive_start_up_ms", case, start_up);
            report.add("archive_room_load_ms", case, room_load);
            report.add("archive_move_ms", case, one_move);
        }
    }
    Ok(())
}

/// Plays whole games of three-seed Kalah, each in a room of its own.
async fn play(siembra: &Arc<Siembra>, numbers: Range<usize>) -> Result<Vec<Finished>> {
    let start = start_of("kalah", &json!({"seeds": 3}));
    let games = stream::iter(numbers).map(|number| {
        let (siembra, start) = (siembra.clone(), start.clone());
        let game = tokio::spawn(async move {
            let mut table = Table::on_one_device(&siembra, start, number as u64).await?;
            while table.board().turn.is_some() {
                table.play_on().await?;
            }
            Ok((table.room.id.clone(), *table.board()))
        });
        async { game.await? }
    });
    games.buffer_unordered(400).try_collect().await
}

/// The milliseconds to start and show a stored game, to load another, and to make a move.
async fn visit(rig: &Rig, database: &Path, games: &[Finished]) -> Result<[f64; 3]> {
    const SAMPLES: usize = 300;
    // Otherwise one archive may be in the kernel's cache and the other not.
    std::io::copy(&mut std::fs::File::open(database)?, &mut std::io::sink())?;
    let began = Instant::now();
    let server = rig.siembra(database).await?;
    let siembra = Siembra::new(&server.url);
    siembra.look(&games[0].0).await?;
    let start_up = began.elapsed().as_secs_f64() * 1e3;

    let mut loads = Vec::new();
    for (id, board) in fastrand::choose_multiple(&games[1..], SAMPLES) {
        let began = Instant::now();
        let view = siembra.look(id).await?;
        loads.push(began.elapsed());
        check(&view, board)?;
    }

    let (mut table, mut moves) = (Table::for_two(&siembra, kalah(), 0).await?, Vec::new());
    for _ in 0..SAMPLES {
        moves.push(table.play_on().await?);
    }
    drop(table);
    server.stop().await?;
    Ok([
        start_up,
        percentile(&mut loads, 50),
        percentile(&mut moves, 50),
    ])
}
