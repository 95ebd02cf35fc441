use std::collections::HashSet;

use serde_json::json;

use super::*;
use crate::engine::plain::Plain;

fn kalah(pits: &[u8], empty_capture: bool) -> Kalah {
    let (south, north) = pits.split_at(ROW);
    let pits = json!({"south": south, "north": north});
    let board = json!({"pits": pits, "stores": {"south": 0, "north": 0}, "turn": "south"});
    let options = json!({"seeds": 4, "empty_capture": empty_capture});
    serde_json::from_value(json!({"options": options, "board": board})).unwrap()
}

fn edges<N: Node>(node: &N) -> Edges<N> {
    let mut edges = Edges::new();
    node.expand(&mut edges);
    edges
}

#[test]
fn it_plays_as_the_rules_do() {
    let mut rng = fastrand::Rng::with_seed(48);
    for _ in 0..10_000 {
        let (mut pits, mut left) = ([0; 2 * ROW], 200);
        for _ in 0..rng.u8(2..20) {
            let most = rng.choice([2, 2, 2, 15, 200]).unwrap();
            let heap = rng.u8(..=most).min(left);
            left -= heap;
            pits[rng.usize(..2 * ROW)] += heap;
        }
        let (game, mover) = (kalah(&pits, rng.bool()), Side::South);
        let (fast, slow) = (
            edges(&Packed::new(&game, mover)),
            edges(&Plain { game, mover }),
        );
        assert_eq!(fast.len(), slow.len());
        for (fast, slow) in fast.iter().zip(&slow) {
            let found = (fast.action, fast.gain, fast.next);
            assert_eq!(found, (slow.action, slow.gain, slow.next), "{game:?}");
            if slow.next != Next::Over {
                assert_eq!(fast.node, Packed::new(&slow.node.game, slow.node.mover));
            }
        }
    }
}

#[test]
fn endgames_are_numbered_without_gaps_or_clashes() {
    let mut boards = HashSet::from([[0; 2 * ROW]]);
    for _ in 0..5 {
        for board in boards.clone() {
            boards.extend((0..2 * ROW).map(|pit| {
                let mut board = board;
                board[pit] += 1;
                board
            }));
        }
    }
    let index = |pits| Packed::new(&kalah(pits, false), Side::South).endgame_index(boards.len());
    let indices: HashSet<_> = boards.iter().filter_map(|pits| index(pits)).collect();
    assert_eq!(indices, (0..boards.len()).collect());
}
