//! The engine against positions that another solver has solved.

use serde::Deserialize;
use serde_json::Map;
use siembra_core::{Action, Board, Engine, Position, Rules};

#[derive(Deserialize)]
struct Solved {
    position: Board,
    margins: Vec<Option<i16>>,
}

impl Solved {
    fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("../vectors/kalah-solved.jsonl").lines();
        lines.map(|line| serde_json::from_str(line).unwrap())
    }

    fn position(&self) -> Position {
        let rules = Rules::new("kalah", &Map::new()).unwrap();
        rules.set_up(self.position).unwrap()
    }

    fn margin(&self, action: Action) -> Option<i16> {
        self.margins[action.pit().unwrap().index()]
    }
}

#[test]
fn hard_finds_a_best_move_in_a_million_nodes() {
    let mut engine = Engine::new(16 << 20);
    let is_right = |solved: &Solved| {
        let best = engine.best(&solved.position(), 1, |progress| progress.nodes > 1_000_000);
        solved.margin(best.unwrap()) == *solved.margins.iter().max().unwrap()
    };
    let right = Solved::all().filter(is_right).count();
    assert_eq!(right, 200);
}

#[test]
fn threads_that_share_small_tables_prove_the_same_margins() {
    let mut engine = Engine::new(1 << 20).with_threads(3.try_into().unwrap());
    let seeds = |board: Board| board.pits.south.total() + board.pits.north.total();
    for solved in Solved::all().filter(|solved| seeds(solved.position) <= 24) {
        let score = engine.solve(&solved.position(), |_| false).unwrap();
        assert!(score.proven);
        assert_eq!(Some(score.margin), *solved.margins.iter().max().unwrap());
        assert_eq!(Some(score.margin), solved.margin(score.action));
    }
}

#[test]
fn a_search_that_is_cut_short_proves_nothing_false() {
    let mut engine = Engine::new(16 << 20);
    let mut proven = 0;
    for solved in Solved::all() {
        let analysis = engine.analyse(&solved.position(), 99, |progress| progress.nodes > 100_000);
        for score in analysis.scores.iter().filter(|score| score.proven) {
            assert_eq!(Some(score.margin), solved.margin(score.action));
            proven += 1;
        }
    }
    assert!(proven > 50, "only {proven} proofs");
}
