//! The shipped puzzles, proved again by a plain minimax over the rules.

use std::collections::HashMap;

use siembra_core::Side::{North, South};
use siembra_core::{Action, Aim, AttemptError, Board, Engine, GAMES, Position, Puzzle, Standing};

fn seeds(puzzle: &Puzzle) -> u16 {
    let pits = puzzle.position.board().pits;
    pits.south.total() + pits.north.total()
}

/// South's final lead or, with a limit of `turns`, their store by the end of those.
fn minimax(position: &Position, turns: Option<u8>, known: &mut HashMap<Board, i16>) -> i16 {
    let board = *position.board();
    let Some(mover) = board.turn.filter(|_| turns != Some(0)) else {
        let theirs = if turns.is_some() {
            0
        } else {
            board.stores.north
        };
        return i16::from(board.stores.south) - i16::from(theirs);
    };
    if let Some(&worth) = known.get(&board) {
        return worth;
    }
    let actions = position.actions().into_iter();
    let worths = actions.map(|action| after(position, action, turns, known));
    let worth = if mover == North {
        worths.min()
    } else {
        worths.max()
    }
    .unwrap();
    if turns.is_none() {
        known.insert(board, worth);
    }
    worth
}

fn after(
    from: &Position,
    action: Action,
    turns: Option<u8>,
    known: &mut HashMap<Board, i16>,
) -> i16 {
    let next = from.play(action).unwrap().position;
    let passes = from.board().turn == Some(South) && next.board().turn != Some(South);
    minimax(&next, turns.map(|turns| turns - u8::from(passes)), known)
}

#[test]
fn every_game_has_enough_in_three_tiers() {
    for game in GAMES {
        let all: Vec<_> = Puzzle::list(game.name, 0).collect();
        assert_eq!(all.len(), Puzzle::count(game.name), "a line cannot be read");
        assert!(all.len() >= if game.name == "kalah" { 400 } else { 100 });
        assert!(all.is_sorted_by_key(|puzzle| puzzle.tier));
        assert_eq!((all[0].tier, all[all.len() - 1].tier), (1, 3));
    }
    let small = Puzzle::list("kalah", 0).filter(|puzzle| seeds(puzzle) <= 13);
    assert!(small.count() >= 50);
}

#[test]
fn a_sample_has_exactly_one_right_first_move() {
    for game in GAMES {
        let fits = |it: &Puzzle| matches!(it.aim, Aim::Bank { .. }) || seeds(it) <= 11;
        let sample: Vec<_> = Puzzle::list(game.name, 0).filter(fits).step_by(4).collect();
        assert!(sample.len() >= 8, "{}", game.name);
        for puzzle in sample {
            let store = i16::from(puzzle.position.board().stores.south);
            let (turns, needed, exact) = match puzzle.aim {
                Aim::Win { margin } => (None, 1, margin),
                Aim::Bank { seeds, turns } => (
                    Some(turns),
                    store + i16::from(seeds),
                    store + i16::from(seeds),
                ),
            };
            let mut known = HashMap::new();
            let worth = |action| (action, after(&puzzle.position, action, turns, &mut known));
            let worths = puzzle.position.actions().into_iter().map(worth);
            let right: Vec<_> = worths.filter(|&(_, worth)| worth >= needed).collect();
            assert_eq!(right, [(Action::Sow(puzzle.best), exact)], "{puzzle:?}");
        }
    }
}

#[test]
fn hints_lead_to_the_aim_and_other_first_moves_are_refuted() {
    let mut engine = Engine::new(1 << 19);
    for game in GAMES {
        for puzzle in Puzzle::list(game.name, 0).step_by(10) {
            let mut judge = |moves: &[Action]| puzzle.judge(&mut engine, moves, |_| false);
            for action in puzzle.position.actions() {
                let verdict = judge(&[action]).unwrap();
                let is_wrong = verdict.standing == Standing::Wrong;
                assert_eq!(is_wrong, action != Action::Sow(puzzle.best), "{puzzle:?}");
                // Best play by both leaves what can be had as it is.
                let line = [vec![action], verdict.answer, verdict.sequel].concat();
                assert!(
                    !is_wrong || judge(&line).unwrap().reach == verdict.reach,
                    "{puzzle:?}"
                );
            }
            let (mut line, mut verdict) = (Vec::new(), judge(&[]).unwrap());
            while let Some(hint) = verdict.hint {
                line.push(hint);
                verdict = judge(&line).unwrap();
                line.extend(&verdict.answer);
            }
            assert_eq!(verdict.standing, Standing::Solved, "{puzzle:?}");
            line.push(line[0]);
            assert_eq!(judge(&line), Err(AttemptError::Over));
        }
    }
}
