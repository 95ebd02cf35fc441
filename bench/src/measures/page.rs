//! What only a browser can measure, which the scripts in `page/` drive.

use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use siembra_core::Side;

use crate::report::Report;
use crate::rig::{ROUNDS, Rig};
use crate::table::start_of;

pub async fn first_view(rig: &Rig, report: &mut Report) -> Result<()> {
    let figures = [
        "first_view_round_trips",
        "first_view_requests",
        "first_view_kb",
    ];
    visit(rig, report, &["first-view.js"], &figures).await
}

pub async fn slow_phone(rig: &Rig, report: &mut Report) -> Result<()> {
    let relay = longest_relay().context("no move")?.to_string();
    let figures = [
        "ms_until_a_press_shows",
        "ms_until_a_tap_shows",
        "ms_per_frame_of_a_relay",
        "ms_of_the_longest_frame",
    ];
    visit(rig, report, &["slow-phone.js", &relay], &figures).await
}

async fn visit(
    rig: &Rig,
    report: &mut Report,
    script: &[&str],
    figures: &[&'static str],
) -> Result<()> {
    let server = rig.siembra(rig.new_database()).await?;
    for _ in 0..ROUNDS {
        // A phone has several cores, and the server is all but idle.
        let mut node = rig.on_both_cores("node");
        node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page"));
        node.args(script).arg(&server.url).stdout(Stdio::piped());
        let output = node.spawn()?.wait_with_output().await?;
        ensure!(output.status.success(), "the visit failed");
        let found: Value = serde_json::from_slice(&output.stdout)?;
        for figure in figures {
            report.add(figure, "siembra", found[figure].as_f64().context(*figure)?);
        }
    }
    Ok(())
}

/// South's move with the most steps, in 200 random games of each kind that has relays.
fn longest_relay() -> Option<Value> {
    let (mut rng, mut longest) = (Rng::with_seed(48), (0, None));
    for game in ["pallankuzhi", "congkak", "avalanche"].repeat(200) {
        let mut position = start_of(game, &json!({}));
        while position.board().round <= Some(1)
            && let Some(action) = rng.choice(position.actions())
        {
            let (played, board) = (position.play(action).ok()?, position.board());
            if played.steps.len() > longest.0 && board.turn == Some(Side::South) {
                let found = json!({"game": game, "position": board, "pit": action.pit()});
                longest = (played.steps.len(), Some(found));
            }
            position = played.position;
        }
    }
    eprintln!("  the longest relay has {} steps", longest.0);
    longest.1
}
