//! What holds for every game, under any options, from any position.

use proptest::prelude::*;
use serde_json::json;
use siembra_core::{Action, Board, Mark, Pit, Position, Rules, Side, Sides, Step};

use crate::strategies::{Ply, play_out, position, rules, seeded};

/// Far past the longest game that random play has shown, which has some thousands of turns.
const ENDLESS: usize = 100_000;

/// Pits and stores with no rules: all that a page has.
#[derive(Debug, PartialEq)]
struct Seeds {
    pits: Sides<Vec<u8>>,
    stores: Sides<u8>,
    hand: u8,
    /// Closed pits are left out, since only the board tells of them.
    marks: Sides<Vec<Option<Mark>>>,
}

impl Seeds {
    fn of(board: &Board) -> Self {
        let marks = |side| {
            let pits = (0..).map_while(|index| Pit::try_from(index).ok());
            let marks = pits.map(|pit| board.mark(side, pit).filter(|&mark| mark != Mark::Closed));
            marks.collect()
        };
        Self {
            pits: Sides::from_fn(|side| board.pits[side].to_vec()),
            stores: board.stores,
            hand: 0,
            marks: Sides::from_fn(marks),
        }
    }

    /// Empties a pit that must hold exactly `seeds`.
    fn empty(&mut self, side: Side, pit: Pit, seeds: u8) -> u8 {
        assert_ne!(seeds, 0, "a step moves nothing");
        assert_eq!(std::mem::take(&mut self.pits[side][pit.index()]), seeds);
        seeds
    }

    fn replay(&mut self, step: Step) {
        match step {
            Step::Lift { side, pit, seeds } => {
                assert_eq!(self.hand, 0, "a lap starts before the last one ends");
                self.hand = self.empty(side, pit, seeds);
            }
            Step::Sow { side, pit } => {
                self.hand = self.hand.strict_sub(1);
                match pit {
                    Some(pit) => self.pits[side][pit.index()] += 1,
                    None => self.stores[side] += 1,
                }
            }
            Step::Capture {
                side,
                pit,
                seeds,
                by,
            } => self.stores[by] += self.empty(side, pit, seeds),
            Step::Four { side, pit, seeds } => {
                assert_eq!(seeds, 4);
                self.stores[side] += self.empty(side, pit, seeds);
            }
            Step::Sweep { side, pit, seeds } => self.stores[side] += self.empty(side, pit, seeds),
            Step::Refill { side, pit, seeds } => {
                self.stores[side] = self.stores[side].strict_sub(seeds);
                self.pits[side][pit.index()] += seeds;
            }
            Step::Swap => {
                std::mem::swap(&mut self.pits.south, &mut self.pits.north);
                std::mem::swap(&mut self.stores.south, &mut self.stores.north);
            }
            Step::Mark { side, pit, mark } => {
                assert_eq!(self.pits[side][pit.index()], 0);
                self.marks[side][pit.index()] = mark;
            }
            Step::Note { .. } => {}
        }
    }
}

fn mirrored(board: &Board) -> Board {
    let mut mirror = *board;
    mirror.pits = Sides::from_fn(|side| board.pits[side.other()]);
    mirror.stores = Sides::from_fn(|side| board.stores[side.other()]);
    mirror.turn = board.turn.map(Side::other);
    mirror.open = (board.open).map(|open| Sides::from_fn(|side| open[side.other()]));
    mirror.burnt = (board.burnt).map(|burnt| Sides::from_fn(|side| burnt[side.other()]));
    mirror.tuzdyk = (board.tuzdyk).map(|owned| Sides::from_fn(|side| owned[side.other()]));
    mirror
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn seeds_are_conserved(start in position(), seed: u64) {
        let total = start.board().total();
        for ply in play_out(start, seed) {
            prop_assert_eq!(ply.played.position.board().total(), total);
        }
    }

    #[test]
    fn steps_replay_to_the_new_board(start in position(), seed: u64) {
        for Ply { before, played, .. } in play_out(start, seed) {
            let mut seeds = Seeds::of(before.board());
            for step in played.steps {
                seeds.replay(step);
            }
            prop_assert_eq!(seeds, Seeds::of(played.position.board()));
        }
    }

    #[test]
    fn the_two_sides_are_symmetric(start in position(), seed: u64) {
        let mut mirror = start.rules().set_up(mirrored(start.board()))?;
        for Ply { before, action, played } in play_out(start, seed) {
            prop_assert_eq!(mirror.actions(), before.actions());
            mirror = mirror.play(action)?.position;
            prop_assert_eq!(mirror.board(), &mirrored(played.position.board()));
        }
    }

    #[test]
    fn every_game_ends_with_every_seed_in_a_store(start in position(), seed: u64) {
        let last = play_out(start, seed).take(ENDLESS).last().expect("a first move");
        let board = last.played.position.board();
        prop_assert_eq!(board.turn, None);
        prop_assert_eq!(board.pits.south.total() + board.pits.north.total(), 0);
    }

    #[test]
    fn an_action_is_played_exactly_when_it_is_listed(start in position(), seed: u64) {
        let pits = (0..).map_while(|index| Pit::try_from(index).ok());
        for ply in play_out(start, seed).take(60) {
            let position = ply.played.position;
            let on_pits = pits.clone().flat_map(|pit| [Action::Sow(pit), Action::Claim(pit)]);
            for action in on_pits.chain([Action::Swap]) {
                let listed = position.actions().contains(&action);
                prop_assert_eq!(position.play(action).is_ok(), listed);
            }
        }
    }

    #[test]
    fn a_count_gives_each_side_their_own_row(start in position(), seed: u64) {
        for ply in play_out(start, seed).take(60) {
            let before = ply.played.position.board();
            let counted = ply.played.position.count();
            let after = counted.position.board();
            prop_assert_eq!((after.turn, after.round, after.open), (None, before.round, before.open));
            for side in Side::BOTH {
                let held = before.pits[side].total() + u16::from(before.stores[side]);
                prop_assert_eq!((after.pits[side].total(), u16::from(after.stores[side])), (0, held));
            }
            let mut seeds = Seeds::of(before);
            for step in counted.steps {
                seeds.replay(step);
            }
            prop_assert_eq!(seeds, Seeds::of(after));
        }
    }

    #[test]
    fn a_stored_position_reads_back_whole(start in position(), seed: u64) {
        for ply in play_out(start, seed).take(60) {
            let stored = serde_json::to_string(&ply.played.position)?;
            prop_assert_eq!(serde_json::from_str::<Position>(&stored)?, ply.played.position);
        }
    }

    #[test]
    fn the_options_that_rules_show_make_the_same_rules(rules in rules()) {
        let options = serde_json::from_value(json!(rules.options()))?;
        prop_assert_eq!(Rules::new(rules.game().name, &options)?, rules);
    }
}
