//! Logs as format 5 stored them.

use super::*;

/// The first rounds of five who all play all, as they were paired by their numbers.
const ROUNDS: [&str; 4] = [
    r#"{"paired":{"format":"round_robin","rounds":5,"pairs":[{"south":2,"north":5},{"south":4,"north":3},{"south":1,"north":null}]}}"#,
    r#"{"decided":{"round":1,"results":[[1,{"winner":"south","seeds":{"south":20,"north":16}}],[2,{"winner":null,"seeds":{"south":18,"north":18}}]]}}"#,
    r#"{"paired":{"format":"round_robin","rounds":5,"pairs":[{"south":3,"north":1},{"south":5,"north":4},{"south":2,"north":null}]}}"#,
    r#"{"decided":{"round":2,"results":[[1,{"winner":"north","seeds":{"south":0,"north":0}}]]}}"#,
];

fn folded(more: &[&str]) -> Tournament {
    let mut all = Tournament::of(5, Format::RoundRobin, None);
    for json in ROUNDS.iter().chain(more) {
        all.apply(serde_json::from_str(json).unwrap(), Timestamp(0));
    }
    all
}

#[test]
fn a_finished_one_keeps_its_results_and_its_corrections() {
    let all = folded(&[
        r#"{"decided":{"round":1,"results":[[1,{"winner":"north","seeds":{"south":20,"north":16}}]]}}"#,
        r#""finished""#,
        r#"{"decided":{"round":2,"results":[[2,{"winner":null,"seeds":{"south":18,"north":18}}]]}}"#,
    ]);
    let rows: Vec<_> = all
        .table()
        .iter()
        .map(|row| (row.1, row.2, row.4))
        .collect();
    assert_eq!(
        rows,
        [(1, 4, 0), (5, 3, 34), (4, 2, 36), (2, 2, 20), (3, 1, 18)]
    );
    assert_eq!((all.status(), all.round()), (Status::Finished, 2));
    let outdated: Vec<_> = all
        .outdated_games()
        .map(|(round, game)| (round, game.number))
        .collect();
    assert_eq!(
        outdated,
        [(1, 1)],
        "its room has yet to hear of the correction"
    );
}

#[test]
fn one_in_mid_round_goes_on_by_its_own_table() {
    let mut all = folded(&[]);
    all.end_games(|_| played(None, 18, 18));
    let mut byes = Vec::new();
    while all.status() != Status::Finished {
        all.play_round(|_| None);
        byes.push(all.games()[2].south);
    }
    assert_eq!(byes, [3, 4, 5]);
}

#[test]
fn a_running_game_whose_room_is_missing_was_deleted() {
    assert!(!folded(&[]).games()[1].needs_a_room());
}
