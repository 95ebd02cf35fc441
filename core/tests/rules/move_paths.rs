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
