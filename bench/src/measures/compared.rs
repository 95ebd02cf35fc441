//! The same work on every peer, each time in a fresh process.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};

use super::micros_each;
use crate::client::{Client, check};
use crate::load::{ARRIVING, Load, percentile};
use crate::report::Report;
use crate::rig::{Rig, Subject};
use crate::table::{Table, kalah};

pub async fn cpu(rig: &Rig, report: &mut Report) -> Result<()> {
    const ROOMS: u32 = 200;
    const MOVES: u32 = 300;
    for subject in Subject::interleaved() {
        let (server, peer) = rig.start(subject).await?;
        let mut load = Load::seat(&peer, ROOMS).await?;
        // Node.js must have time to compile.
        load.play(MOVES, Duration::ZERO).await?;

        let (before, began) = (server.cpu()?, Instant::now());
        load.play(MOVES, Duration::ZERO).await?;
        let (used, passed) = (server.cpu()?.saturating_sub(before), began.elapsed());
        report.add(
            "cpu_us_per_move",
            subject.name(),
            micros_each(used, ROOMS * MOVES),
        );
        let rate = f64::from(ROOMS * MOVES) / passed.as_secs_f64();
        report.add("moves_per_second", subject.name(), rate);
        let busy = 100.0 * used.div_duration_f64(passed);
        report.add("percent_of_core_busy", subject.name(), busy);
    }
    Ok(())
}

/// The moves come one at a time, so each wakes the server, and few of Siembra's share a sync.
pub async fn pace(rig: &Rig, report: &mut Report) -> Result<()> {
    const ROOMS: u32 = 1000;
    const MOVES: u32 = 3;
    const PACE: Duration = Duration::from_secs(3);
    for subject in Subject::interleaved() {
        let (server, peer) = rig.start(subject).await?;
        let mut load = Load::seat(&peer, ROOMS).await?;
        // Node.js must have time to compile, and then every server to settle to the pace.
        load.play(30, Duration::ZERO).await?;
        load.play(1, PACE).await?;

        let before = server.cpu()?;
        let mut times = load.play(MOVES, PACE).await?;
        let used = micros_each(server.cpu()?.saturating_sub(before), ROOMS * MOVES);
        report.add("cpu_us_per_move_at_a_real_pace", subject.name(), used);
        let time = percentile(&mut times, 50);
        report.add("move_ms_at_a_real_pace", subject.name(), time);
    }
    Ok(())
}

pub async fn memory(rig: &Rig, report: &mut Report) -> Result<()> {
    const ROOMS: u32 = 2500;
    for subject in Subject::interleaved() {
        let (server, peer) = rig.start(subject).await?;
        // One game first, so that code which is paged in does not count against the connections.
        Load::seat(&peer, 1).await?.play(50, Duration::ZERO).await?;
        let at_rest = server.resident_kib()?;
        report.add("mib_at_rest", subject.name(), at_rest / 1024.0);

        let mut load = Load::seat(&peer, ROOMS).await?;
        // Buffers grow with use.
        load.play(4, Duration::from_millis(500)).await?;
        let each = (server.resident_kib()? - at_rest) / f64::from(2 * ROOMS);
        report.add("kib_per_connection", subject.name(), each);
    }
    Ok(())
}

pub async fn watchers(rig: &Rig, report: &mut Report) -> Result<()> {
    const WATCHERS: usize = 5000;
    // Fewer than the table's first game has, so that no rematch falls among them.
    const MOVES: usize = 15;
    for subject in Subject::interleaved() {
        let (_server, peer) = rig.start(subject).await?;
        let mut table = Table::for_two(&*peer, kalah(), 0).await?;
        let arrivals = stream::iter(0..WATCHERS).map(|_| peer.enter(&table.room, None));
        let mut watchers: Vec<Client> = arrivals.buffered(ARRIVING).try_collect().await?;

        let mut times = Vec::new();
        for _ in 0..MOVES {
            let began = Instant::now();
            table.play_on().await?;
            let mut received = Vec::with_capacity(WATCHERS);
            for watcher in &mut watchers {
                received.push(watcher.receive().await?);
            }
            times.push(began.elapsed());
            // Off the clock, as real watchers do not share one core.
            for (watcher, message) in watchers.iter_mut().zip(received) {
                check(&watcher.read(&message)?, table.board())?;
            }
        }
        report.add(
            "ms_to_5000_watchers",
            subject.name(),
            percentile(&mut times, 50),
        );
    }
    Ok(())
}
