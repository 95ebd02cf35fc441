//! Finds the puzzles in games between the ladder's steps. A run always gives the same file.
//!
//! `cargo run --release -p siembra-core --example puzzles [GAME...] > puzzles.tsv`, which then
//! goes in `core/data/`.

use std::collections::HashSet;
use std::error::Error;

use fastrand::Rng;
use siembra_core::{Action, Aim, Engine, GAMES, Position, Puzzle, Side, Standing, Strength};

/// The game whose endings a server can search to the end at once, and the most seeds in each tier.
const ENDINGS: &str = "kalah";
const MOST_SEEDS: [u16; 3] = [11, 15, 18];

/// With more, the relays of one turn are beyond anyone.
const MOST_IN_RELAYS: u16 = 22;

/// How many moves of their own a solver may need, in each tier.
const LENGTHS: [(usize, usize); 3] = [(1, 3), (3, 5), (5, 8)];

/// A puzzle that takes more to judge would keep a server waiting.
const MOST_NODES: u64 = 30_000;

const MOST_GAMES: usize = 200_000;

/// The puzzle that a position makes in a tier, if it makes one.
fn puzzle(engine: &mut Engine, position: &Position, tier: u8) -> Option<Puzzle> {
    let (board, actions, at) = (position.board(), position.actions(), usize::from(tier - 1));
    let game = position.rules().game();
    let is_ending = game.name == ENDINGS;
    let seeds = board.pits.south.total() + board.pits.north.total();
    let is_decided = 2 * u16::from(board.stores.south.max(board.stores.north)) >= board.total();
    let is_full = is_ending && seeds > MOST_SEEDS[at] || game.opener_wins && seeds > MOST_IN_RELAYS;
    if actions.len() < 3 || is_ending && is_decided || is_full {
        return None;
    }
    let turns = 2 + u8::from(tier == 3 && !game.opener_wins);
    let aim = |score: i16| match u8::try_from(score) {
        Ok(seeds) if !is_ending => Aim::Bank { seeds, turns },
        _ => Aim::Win { margin: score },
    };
    let mut puzzle = Puzzle {
        position: position.clone(),
        best: actions[0].pit()?,
        aim: aim(u8::MAX.into()),
        tier,
    };
    let mut judge = |puzzle: &Puzzle, moves: &[Action]| {
        (puzzle.judge(engine, moves, |done| done.nodes > MOST_NODES)).ok()
    };
    let mut ranked = Vec::new();
    for &action in &actions {
        ranked.push((judge(&puzzle, &[action])?.reach, action));
    }
    ranked.sort_by_key(|&(reach, _)| -reach);
    let [(most, best), (second, _), ..] = ranked[..] else {
        return None;
    };
    let is_clear = if is_ending {
        most > 0 && second <= 0
    } else {
        most >= 4 && most - second >= 2
    };
    let banked = |action| Some(position.play(action).ok()?.position.board().stores.south);
    let is_greediest = banked(best) == actions.iter().filter_map(|&action| banked(action)).max();
    if !is_clear || is_greediest && tier > 1 {
        return None;
    }
    (puzzle.best, puzzle.aim) = (best.pit()?, aim(most));

    let (mut line, mut length) = (vec![best], 1);
    loop {
        let verdict = judge(&puzzle, &line)?;
        line.extend(verdict.answer);
        if verdict.standing == Standing::Solved {
            break;
        }
        line.push(verdict.hint?);
        length += 1;
    }
    let play = |position: Position, &action| Some(position.play(action).ok()?.position);
    // Seeds that are swept up at the end would not seem to have been banked.
    let is_cut_short = (line.iter().try_fold(position.clone(), play)?.board().turn).is_none();
    let (least, longest) = if is_ending {
        LENGTHS[at]
    } else {
        (2.max(tier.into()), 6)
    };
    ((least..=longest).contains(&length) && (is_ending || !is_cut_short)).then_some(puzzle)
}

fn main() -> Result<(), Box<dyn Error>> {
    let players: Vec<_> = Strength::all().take(5).collect();
    let names: Vec<_> = std::env::args().skip(1).collect();
    for game in (GAMES.iter()).filter(|it| names.is_empty() || names.contains(&it.name.into())) {
        let (rules, mut rng) = (Puzzle::rules(game.name)?, Rng::with_seed(48));
        let (mut engine, mut seen) = (Engine::new(1 << 19), HashSet::new());
        let wanted = if game.name == ENDINGS { 140 } else { 35 };
        for tier in 1..=3 {
            let mut found = 0;
            for first in Side::BOTH.into_iter().cycle().take(MOST_GAMES) {
                let player = *rng.choice(&players).ok_or("no player")?;
                let (mut position, mut boards) = (rules.start(first), Vec::new());
                while let Some(action) =
                    player.choose(&mut engine, &position, rng.u64(..), |_| false)
                {
                    position = position.play(action)?.position;
                    boards.push(*position.board());
                }
                boards.retain(|board| board.turn == Some(Side::South));
                rng.shuffle(&mut boards);
                // One a game, so that no two are alike.
                let starts = boards
                    .into_iter()
                    .filter_map(|board| rules.set_up(board).ok());
                let mut puzzles = starts.filter_map(|start| puzzle(&mut engine, &start, tier));
                if let Some(puzzle) = puzzles.find(|it| seen.insert(it.position.board().pits)) {
                    println!("{}", puzzle.to_line()?);
                    found += 1;
                }
                if found == wanted {
                    break;
                }
            }
            eprintln!("{}, tier {tier}: {found} of {wanted}", game.name);
        }
    }
    Ok(())
}
