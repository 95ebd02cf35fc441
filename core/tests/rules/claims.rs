//! Pallankuzhi's fours when they must be claimed, clause by clause.

use serde_json::json;
use siembra_core::Side::{North, South};
use siembra_core::{Action, Engine, Level, Note, Pit, Position, Rules, Step};

use crate::cases::{after, claim, rules, set_up, sow};

fn manual(fours: &str) -> Rules {
    rules("pallankuzhi", json!({"claim": "manual", "fours": fours}))
}

fn board(south: [u8; 7], north: [u8; 7]) -> Position {
    set_up(manual("opponent_turn"), &south, &north, [20, 20])
}

fn claims(position: &Position) -> Vec<Action> {
    let actions = position.actions().into_iter();
    actions.filter(|a| matches!(a, Action::Claim(_))).collect()
}

/// South has just made a four in north's first pit.
fn four_waits(south: [u8; 6], north: [u8; 6]) -> Position {
    let (south, north) = ([&south[..], &[1]].concat(), [&[3], &north[..]].concat());
    let start = set_up(manual("opponent_turn"), &south, &north, [20, 20]);
    let position = after(&start, &[sow(6)]);
    assert_eq!(claims(&position), [claim(0)]);
    position
}

fn simple_four() -> Position {
    four_waits([1, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0])
}

#[test]
fn sowing_banks_no_four_and_a_claim_is_not_a_turn() {
    let waiting = simple_four();
    assert_eq!(waiting.board().stores.north, 20);
    let played = waiting.play(claim(0)).unwrap();
    let (side, pit, seeds) = (North, Pit::try_from(0).unwrap(), 4);
    assert_eq!(played.steps, [Step::Four { side, pit, seeds }]);
    assert_eq!(played.position.board().stores.north, 24);
    assert_eq!(played.position.board().turn, Some(North));
    assert_eq!(played.position.actions()[..], [sow(3)]);
}

#[test]
fn four_seeds_that_no_sowing_made_cannot_be_claimed() {
    assert_eq!(claims(&manual("any_turn").start(South)), []);
    let set_up = manual("any_turn").set_up(*simple_four().board()).unwrap();
    assert_eq!(claims(&set_up), []);
}

#[test]
fn a_four_of_ones_own_making_waits_for_the_next_turn_only_under_any_turn() {
    for (fours, expected) in [("opponent_turn", vec![]), ("any_turn", vec![claim(1)])] {
        let (south, north) = ([1, 3, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0]);
        let made = after(&set_up(manual(fours), &south, &north, [0, 0]), &[sow(0)]);
        assert_eq!(claims(&made), [], "north cannot claim south's four");
        assert_eq!(claims(&after(&made, &[sow(0)])), expected);
    }
}

#[test]
fn an_untouched_four_outlasts_a_turn() {
    assert_eq!(
        claims(&after(&simple_four(), &[sow(3), sow(0)])),
        [claim(0)]
    );
}

#[test]
fn several_fours_are_claimed_one_by_one() {
    let start = board([1, 0, 0, 0, 0, 0, 2], [3, 3, 0, 0, 1, 0, 0]);
    let waiting = after(&start, &[sow(6)]);
    assert_eq!(claims(&waiting), [claim(0), claim(1)]);
    assert_eq!(claims(&after(&waiting, &[claim(1)])), [claim(0)]);
}

#[test]
fn a_fifth_seed_spoils_a_four() {
    let waiting = four_waits([0, 0, 0, 0, 0, 2], [0, 0, 1, 0, 0, 0]);
    let spoilt = after(&waiting, &[sow(3), sow(5)]);
    assert_eq!(
        (
            spoilt.board().pits.north[Pit::try_from(0).unwrap()],
            claims(&spoilt)
        ),
        (5, vec![])
    );
}

#[test]
fn a_four_is_lost_when_sown_relayed_or_captured() {
    let far = [0, 0, 0, 0, 1, 0];
    for (south, line) in [
        ([1, 0, 0, 0, 0, 0], [sow(0), sow(1)]),
        ([0, 0, 0, 0, 0, 1], [sow(5), sow(5)]),
        ([0, 0, 0, 0, 1, 0], [sow(5), sow(4)]),
    ] {
        let position = after(&four_waits(south, far), &line);
        assert_eq!(position.board().pits.north.first(), Some(&0), "{south:?}");
        assert_eq!(claims(&position), [], "{south:?}");
        assert_eq!(json!(position)["pallankuzhi"]["unclaimed"]["north"], 0);
    }
}

#[test]
fn a_four_made_in_a_later_lap_can_be_claimed() {
    let start = board([1, 0, 0, 0, 1, 0, 1], [3, 0, 0, 1, 0, 0, 0]);
    assert_eq!(claims(&after(&start, &[sow(4)])), [claim(0)]);
}

#[test]
fn a_claim_that_empties_the_row_ends_the_round() {
    let played = four_waits([1, 0, 0, 0, 0, 0], [0; 6])
        .play(claim(0))
        .unwrap();
    let (kind, side) = (Note::RowEmpty, North);
    assert_eq!(played.steps[1], Step::Note { kind, side });
    assert_eq!(played.position.board().round, Some(2));
    assert_eq!(played.position.board().turn, Some(North));
}

#[test]
fn a_four_left_at_the_end_of_a_round_is_swept_and_forgotten() {
    let waiting = four_waits([0; 6], [0, 0, 1, 0, 0, 0]);
    let next = after(&waiting, &[sow(3)]);
    let board = next.board();
    assert_eq!((board.round, board.turn), (Some(2), Some(North)));
    assert_eq!(board.pits.north.total() + u16::from(board.stores.north), 25);
    assert_eq!(claims(&next), []);
}

#[test]
fn a_turn_with_a_claim_is_not_a_quiet_one() {
    let mut stored = json!(simple_four());
    stored["pallankuzhi"]["quiet_turns"] = json!(29);
    let late = serde_json::from_value(stored).unwrap();
    assert_eq!(after(&late, &[sow(3)]).board().round, Some(2));

    let quiet_turns = |line| json!(after(&late, line))["pallankuzhi"]["quiet_turns"].clone();
    let line = [claim(0), sow(3), sow(0)];
    assert_eq!(quiet_turns(&line[..2]), 0);
    assert_eq!(quiet_turns(&line), 1);
}

#[test]
fn a_position_stored_without_claims_reads_as_automatic() {
    let auto = rules("pallankuzhi", json!({})).start(South);
    let stored = json!({"pallankuzhi": {
        "options": {"seeds": 4, "fours": "opponent_turn", "rounds": null},
        "board": auto.board(), "opener": "south", "quiet_turns": 0,
    }});
    assert_eq!(serde_json::from_value::<Position>(stored).unwrap(), auto);
}

#[test]
fn only_easy_misses_fours() {
    let (position, mut engine) = (simple_four(), Engine::new(1 << 20));
    let mut claimed = |level: Level| {
        let choose = |seed| {
            level
                .strength()
                .choose(&mut engine, &position, seed, |done| done.nodes > 1000)
        };
        (0..100)
            .map(choose)
            .filter(|&a| a == Some(claim(0)))
            .count()
    };
    assert!((40..80).contains(&claimed(Level::Easy)));
    assert_eq!(claimed(Level::Medium), 100);
    assert_eq!(claimed(Level::Hard), 100);
}
