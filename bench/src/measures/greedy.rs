//! What one client can cost the others.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use futures_util::future::{join_all, try_join_all};
use serde_json::json;
use siembra_core::{Action, Position};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::process::Command;
use tokio::sync::watch;

use crate::client::http;
use crate::load::{Load, percentile};
use crate::process::Process;
use crate::report::Report;
use crate::rig::{ROUNDS, Rig, Subject};
use crate::table::{Table, start_of};

const MOVES: usize = 5000;

pub async fn measure(rig: &Rig, report: &mut Report) -> Result<()> {
    with_limits_lifted(rig, report).await?;
    with_default_limits(rig, report).await
}

/// The script in `shares/` does it, since the tests' greedy clients are written for Node.js.
async fn with_default_limits(rig: &Rig, report: &mut Report) -> Result<()> {
    for _ in 0..ROUNDS {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/shares/main.js"));
        let server = rig.program();
        node.arg(rig.scratch()).arg(server.as_std().get_program());
        node.args(server.as_std().get_args()).stdout(Stdio::piped());
        let output = node.spawn()?.wait_with_output().await?;
        ensure!(output.status.success(), "the script failed");
        let figures: BTreeMap<&str, BTreeMap<&str, f64>> =
            serde_json::from_slice(output.stdout.leak())?;
        for (figure, cases) in figures {
            for (case, sample) in cases {
                report.add(figure, case, sample);
            }
        }
    }
    Ok(())
}

async fn with_limits_lifted(rig: &Rig, report: &mut Report) -> Result<()> {
    let start = start_of("pallankuzhi", &json!({"seeds": 6}));
    let moves = (0..100_000)
        .find_map(|seed| long_match(&start, seed))
        .context("no match is so long")?;
    for _ in 0..ROUNDS {
        let (server, peer) = rig.start(Subject::Siembra).await?;
        let mut table = Table::for_two(&*peer, start.clone(), 0).await?;
        for &action in &moves {
            table.play(action).await?;
        }
        let room = format!("/api/rooms/{}", table.room.id);
        let (mut people, pace) = (Load::seat(&peer, 10).await?, Duration::from_millis(100));
        report.add(
            "move_ms_beside_readers",
            "quiet",
            percentile(&mut people.play(30, pace).await?, 50),
        );

        let (finish, finished) = watch::channel(());
        let routes = ["moves", "history"].into_iter().cycle().take(20);
        let readers = routes.map(|route| {
            tokio::spawn(read_on(
                format!("{}{room}/{route}", server.url),
                finished.clone(),
            ))
        });
        let readers = try_join_all(readers);
        report.add(
            "move_ms_beside_readers",
            "20_readers",
            percentile(&mut people.play(30, pace).await?, 50),
        );
        drop(finish);
        readers.await?.into_iter().collect::<Result<()>>()?;

        let before = server.resident_kib()?;
        let _unread = leave_unread(&server, &format!("{room}/history")).await?;
        report.add(
            "mib_for_100_unread_answers",
            "siembra",
            (server.peak_kib()? - before) / 1024.0,
        );

        let (server, _) = rig.start(Subject::Siembra).await?;
        let before = server.resident_kib()?;
        let body = format!(
            r#"{{"game":"kalah","moves":[{}0]}}"#,
            format!("0,{:38}", "").repeat(49_000)
        );
        let upload = |_| {
            http()
                .post(format!("{}/api/play", server.url))
                .body(body.clone())
                .send()
        };
        ensure!(
            join_all((0..300).map(upload))
                .await
                .iter()
                .flatten()
                .any(|answer| answer.status() == 400)
        );
        report.add(
            "mib_for_300_uploads",
            "siembra",
            (server.peak_kib()? - before) / 1024.0,
        );
    }
    Ok(())
}

fn long_match(start: &Position, seed: u64) -> Option<Vec<Action>> {
    let (mut rng, mut position) = (Rng::with_seed(seed), start.clone());
    let play = |_| {
        let action = rng.choice(position.actions())?;
        position = position.play(action).ok()?.position;
        Some(action)
    };
    (0..MOVES).map(play).collect()
}

async fn read_on(url: String, finished: watch::Receiver<()>) -> Result<()> {
    let client = http();
    while finished.has_changed().is_ok() {
        let answer = client
            .get(&url)
            .header("accept-encoding", "gzip")
            .send()
            .await?;
        answer.error_for_status()?.bytes().await?;
    }
    Ok(())
}

/// Returns once each connection has an answer waiting. Each asks for more than the kernel will hold.
async fn leave_unread(server: &Process, path: &str) -> Result<Vec<TcpStream>> {
    let requests = format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").repeat(30);
    let ask = async |_| {
        let socket = tokio::net::TcpSocket::new_v4()?;
        socket.set_recv_buffer_size(4096)?;
        let mut stream = socket
            .connect(server.url.trim_start_matches("http://").parse()?)
            .await?;
        stream.write_all(requests.as_bytes()).await?;
        stream.readable().await?;
        anyhow::Ok(stream)
    };
    let streams = try_join_all((0..100).map(ask)).await?;
    // The server has done all that it will once its time stands still.
    let mut spent = Duration::ZERO;
    while std::mem::replace(&mut spent, server.cpu()?) + Duration::from_millis(20) < spent {
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    Ok(streams)
}
