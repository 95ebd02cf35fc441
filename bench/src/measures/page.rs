//! What only a browser can measure, which the scripts in `page/` drive.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use siembra_core::{GAMES, Side};
use siembra_wasm::Device;

use crate::report::Report;
use crate::rig::{ROUNDS, Rig};
use crate::table::start_of;

const SEARCHED_NODES: u64 = 3_000_000;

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

pub async fn commuter(rig: &Rig, report: &mut Report) -> Result<()> {
    let server = rig.siembra(rig.new_database()).await?;
    for _ in 0..ROUNDS {
        let found = run(rig, &["commuter.js"], &server.url).await?;
        let whole = "kb_of_a_first_visit_and_the_cache";
        report.add(whole, "siembra", found[whole].as_f64().context(whole)?);
        for figure in [
            "ms_until_seeds_move",
            "ms_until_seeds_move_on_a_slow_phone",
            "round_trips_before_a_returning_visitor_plays",
        ] {
            for kind in ["computer", "local", "link"] {
                report.add(figure, kind, found[figure][kind].as_f64().context(figure)?);
            }
        }
    }
    Ok(())
}

/// The same search in Chromium and in this program, which has every optimisation.
pub async fn engine(rig: &Rig, report: &mut Report) -> Result<()> {
    let server = rig.siembra(rig.new_database()).await?;
    let mut native = Device::new(|| Duration::ZERO);
    for _ in 0..ROUNDS {
        for game in GAMES {
            let search = json!({"game": game.name, "nodes": SEARCHED_NODES});
            // The first makes the browser optimise the code, as the first moves of a game do.
            let calls = json!([["search", search], ["search", search]]).to_string();
            let found = run(rig, &["search.js", &calls], &server.url).await?;
            let began = Instant::now();
            let ours = native.call("search", &search.to_string());
            let native_ms = began.elapsed().as_secs_f64() * 1000.0;

            let (ours, theirs): (Value, _) = (serde_json::from_str(&ours)?, &found["replies"][1]);
            ensure!(
                ours["answer"] == theirs["answer"],
                "the two searches differ"
            );
            let ms = theirs["ms"].as_f64().context("no time")?;
            report.add("times_as_long_in_a_browser", game.name, ms / native_ms);
            report.add("ms_of_a_native_search", game.name, native_ms);
            for encoding in ["brotli", "gzip"] {
                let kb = found["kb"][encoding].as_f64().context(encoding)?;
                report.add("kb_of_the_engine", encoding, kb);
            }
        }
    }
    Ok(())
}

async fn visit(
    rig: &Rig,
    report: &mut Report,
    script: &[&str],
    figures: &[&'static str],
) -> Result<()> {
    let server = rig.siembra(rig.new_database()).await?;
    for _ in 0..ROUNDS {
        let found = run(rig, script, &server.url).await?;
        for figure in figures {
            report.add(figure, "siembra", found[figure].as_f64().context(*figure)?);
        }
    }
    Ok(())
}

async fn run(rig: &Rig, script: &[&str], url: &str) -> Result<Value> {
    // A phone has several cores, and the server is all but idle.
    let mut node = rig.on_both_cores("node");
    node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page"));
    node.args(script).arg(url).stdout(Stdio::piped());
    let output = node.spawn()?.wait_with_output().await?;
    ensure!(output.status.success(), "the visit failed");
    Ok(serde_json::from_slice(&output.stdout)?)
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
