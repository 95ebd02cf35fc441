//! Two nodes on PostgreSQL. Each room has a player on each, so every move crosses the database.

use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::micros_each;
use crate::load::Load;
use crate::peers::{Peer, Siembra};
use crate::process::cpu;
use crate::report::Report;
use crate::rig::{ROUNDS, Rig};

const ROOMS: u32 = 400;

/// A case, the moves in each room, and the milliseconds between them.
const PACES: [(&str, u32, u64); 3] = [
    ("200_a_second", 3, 2000),
    ("2000_a_second", 20, 200),
    ("saturated", 100, 0),
];

fn sql(database: &str, query: &str) -> Result<String> {
    let output = Command::new("psql")
        .args(["-qAt", database, "-c", query])
        .output()?;
    ensure!(output.status.success(), "{}", output.stderr.escape_ascii());
    Ok(String::from_utf8(output.stdout)?)
}

pub async fn measure(rig: &Rig, report: &mut Report) -> Result<()> {
    let database = std::env::var("SIEMBRA_TEST_POSTGRES");
    let database = &database.context("run it as `tests/postgres bench/run cluster`")?;
    // The tests' PostgreSQL does not sync.
    sql(database, "ALTER SYSTEM SET fsync = on")?;
    sql(database, "SELECT pg_reload_conf()")?;

    let nodes = [rig.siembra(database).await?, rig.siembra(database).await?];
    let peer: Arc<dyn Peer> = Arc::new(Siembra::on_two_nodes(&nodes[0].url, &nodes[1].url));
    let mut load = Load::seat(&peer, ROOMS).await?;
    let lasting = "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND backend_type <> 'autovacuum worker'";
    let backends = sql(database, lasting)?;
    let used = || -> Result<[Duration; 2]> {
        let backends = backends.lines().map(|pid| cpu(pid.parse()?));
        Ok([
            nodes[0].cpu()? + nodes[1].cpu()?,
            backends.sum::<Result<_>>()?,
        ])
    };

    for (case, moves, pace) in std::iter::repeat_n(PACES, ROUNDS).flatten() {
        let (before, began) = (used()?, Instant::now());
        load.play(moves, Duration::from_millis(pace)).await?;
        let (after, passed) = (used()?, began.elapsed());
        let each =
            |part: usize| micros_each(after[part].saturating_sub(before[part]), ROOMS * moves);
        report.add("cluster_node_us_per_move", case, each(0));
        report.add("cluster_database_us_per_move", case, each(1));
        report.add(
            "cluster_moves_per_second",
            case,
            f64::from(ROOMS * moves) / passed.as_secs_f64(),
        );
    }
    let bytes = sql(
        database,
        "SELECT pg_total_relation_size('events') / count(*) FROM events",
    )?;
    report.add(
        "cluster_bytes_per_change",
        "postgres",
        bytes.trim().parse()?,
    );
    Ok(())
}
