//! How many ways there are to play the first moves, one sowing a ply.

use siembra_core::{Position, Rules, Side};

/// Adds the paths from `position` to `counts`, whose first entry is for paths of one ply.
fn count_paths(position: &Position, counts: &mut [usize]) {
    let actions = position.actions();
    counts[0] += actions.len();
    if counts.len() > 1 {
        for action in actions {
            count_paths(&position.play(action).unwrap().position, &mut counts[1..]);
        }
    }
}

#[test]
fn kalah_has_as_many_paths_to_depth_9_as_openspiel_counts() {
    let rules = Rules::new("kalah", &serde_json::Map::new()).unwrap();
    let mut counts = [0; 9];
    count_paths(&rules.start(Side::South), &mut counts);
    let known = [6, 35, 185, 942, 4690, 23_233, 114_430, 563_055, 2_763_490];
    assert_eq!(counts, known);
}

#[test]
fn other_games_have_as_many_paths_as_a_separate_implementation_counts() {
    let known: [(_, &[usize]); 5] = [
        ("toguz", &[9, 73, 613, 5199, 43_184, 360_035]),
        ("bestemshe", &[5, 21, 91, 407, 1761, 7782, 34_285, 153_588]),
        ("avalanche", &[6, 31, 156, 796, 3969, 19_789, 97_805]),
        ("mangala", &[6, 36, 213, 1233, 6956, 38_116, 204_921]),
        ("congkak", &[7, 36, 230, 1406, 8293, 48_263]),
    ];
    for (game, known) in known {
        let rules = Rules::new(game, &serde_json::Map::new()).unwrap();
        let mut counts = vec![0; known.len()];
        count_paths(&rules.start(Side::South), &mut counts);
        assert_eq!(counts, known, "{game}");
    }
}
