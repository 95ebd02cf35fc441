//! `siembra solve`.

use std::process::Output;

use serde_json::Value;

use crate::support::{siembra, within};

async fn solve(args: &str) -> Output {
    let mut command = siembra();
    command.arg("solve").args(args.split(' '));
    within("the solver", command.output()).await.unwrap()
}

async fn answer(args: &str) -> Value {
    let output = solve(&format!("kalah --memory 32 --json {args}")).await;
    assert!(output.status.success(), "{output:?}");
    assert!(output.stderr.is_empty(), "progress is for terminals only");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[tokio::test]
async fn the_published_margins_are_reproduced() {
    for (seeds, default, empty_capture) in [(1, 2, 2), (2, 6, 10), (3, 2, 2)] {
        let found = answer(&format!("--seeds {seeds}")).await;
        assert_eq!(found["margin"], default, "{seeds} seeds");
        let found = answer(&format!("--seeds {seeds} --empty-capture")).await;
        assert_eq!(found["margin"], empty_capture, "{seeds} seeds");
    }
}

#[tokio::test]
async fn any_position_is_solved_for_its_mover() {
    let pits = r#""pits":{"south":[1,3,2,3,0,1],"north":[1,1,2,2,2,2]}"#;
    let board = format!(r#"{{{pits},"stores":{{"south":13,"north":15}},"turn":"north"}}"#);
    let found = answer(&format!("--position {board}")).await;
    assert_eq!((&found["margin"], &found["best"]), (&4.into(), &4.into()));
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    for (args, cause) in [
        ("chess", "there is no game \"chess\""),
        ("kalah --seeds 0", "--seeds"),
        ("kalah --seeds 17", "at most 200 seeds"),
        ("kalah --memory 0", "--memory"),
        ("kalah --position {}", "missing field `pits`"),
        ("kalah --seeds 2 --position {}", "cannot be used with"),
        ("pallankuzhi --empty-capture", "has no option"),
    ] {
        let output = solve(args).await;
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success(), "{args}");
        assert!(complaint.contains(cause), "{args}: {complaint}");
    }
}

#[tokio::test]
async fn every_game_has_positions_that_it_solves() {
    for game in siembra_core::GAMES {
        let row = |last: u8| [vec![0; usize::from(game.pits) - 1], vec![last]].concat();
        let board = serde_json::json!({
            "pits": {"south": row(2), "north": row(1)},
            "stores": {"south": 23, "north": 12}, "turn": "south",
        });
        let output = solve(&format!(
            "{} --memory 8 --json --position {board}",
            game.name
        ))
        .await;
        assert!(output.status.success(), "{}: {output:?}", game.name);
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(found["best"], game.pits - 1);
        assert!(
            (8..=14).contains(&found["margin"].as_i64().unwrap()),
            "{found}"
        );
    }
}
