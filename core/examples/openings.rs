//! Checks that Hard does not lose a game of Kalah that it opens.
//!
//! `cargo run --release -p siembra-core --example openings -- SEEDS NODES [GAMES]`
//!
//! Hard searches `NODES` positions a move in 64 MiB, under each capture rule. Without `GAMES` it
//! meets every possible reply, until its own search has proven that it cannot lose. With `GAMES`
//! it plays that many against an engine with the same means.

use std::collections::HashSet;
use std::error::Error;

use serde_json::Map;
use siembra_core::{Board, Engine, Position, Rules, Side};

const MEMORY: usize = 64 << 20;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Hard's next position, and whether its search reached the end of the game.
fn think(engine: &mut Engine, from: &Position, seed: u64, nodes: u64) -> Outcome<(Position, bool)> {
    let mut stopped = false;
    let action = engine.best(from, seed, |progress| {
        stopped = progress.nodes > nodes;
        stopped
    });
    let next = from.play(action.ok_or("the game is over")?)?.position;
    Ok((next, !stopped && from.actions().len() > 1))
}

fn lead(board: &Board) -> i16 {
    i16::from(board.stores.south) - i16::from(board.stores.north)
}

/// The least that the opener ends on, whatever the replies.
fn worst_margin(start: Position, nodes: u64) -> Outcome<i16> {
    let mut judge = Engine::new(MEMORY);
    let (mut open, mut seen, mut worst) = (vec![(start, false)], HashSet::new(), i16::MAX);
    while let Some((position, is_proven)) = open.pop() {
        let board = *position.board();
        match board.turn {
            _ if !seen.insert(board) => {}
            None => worst = worst.min(lead(&board)),
            Some(side) if is_proven => {
                let score = judge.solve(&position, |_| false).ok_or("no score")?;
                worst = worst.min(score.margin * if side == Side::South { 1 } else { -1 });
            }
            Some(Side::South) => open.push(think(&mut Engine::new(MEMORY), &position, 0, nodes)?),
            Some(Side::North) => {
                for action in position.actions() {
                    open.push((position.play(action)?.position, false));
                }
            }
        }
    }
    Ok(worst)
}

fn play(mut position: Position, seed: u64, nodes: u64) -> Outcome<i16> {
    let mut engine = Engine::new(MEMORY);
    while position.board().turn.is_some() {
        (position, _) = think(&mut engine, &position, seed, nodes)?;
    }
    Ok(lead(position.board()))
}

fn main() -> Outcome<()> {
    let numbers = std::env::args().skip(1).map(|arg| arg.parse());
    let (seeds, nodes, games) = match numbers.collect::<Result<Vec<u64>, _>>()?[..] {
        [seeds, nodes] => (seeds, nodes, None),
        [seeds, nodes, games] => (seeds, nodes, Some(games)),
        _ => return Err("usage: openings SEEDS NODES [GAMES]".into()),
    };
    for empty_capture in [false, true] {
        let mut options = Map::new();
        options.insert("seeds".to_owned(), seeds.into());
        options.insert("empty_capture".to_owned(), empty_capture.into());
        let start = Rules::new("kalah", &options)?.start(Side::South);
        if let Some(games) = games {
            let margins = (0..games).map(|seed| play(start.clone(), seed, nodes));
            let margins = margins.collect::<Outcome<Vec<_>>>()?;
            println!("empty_capture {empty_capture}: margins {margins:?}");
        } else {
            let worst = worst_margin(start, nodes)?;
            println!("empty_capture {empty_capture}: at worst {worst:+}");
        }
    }
    Ok(())
}
