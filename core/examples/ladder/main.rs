//! Plays each step of the ladder against the one below, and step 1 against random moves.
//!
//! `cargo run --release -p siembra-core --example ladder -- GAMES NODES [GAME...]`
//!
//! Hard searches `NODES` positions a move. A game with rounds is played for one.

mod contest;

use std::error::Error;

use siembra_core::{GAMES, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [games, nodes, names @ ..] = &args[..] else {
        return Err("usage: ladder GAMES NODES [GAME...]".into());
    };
    let all = GAMES
        .iter()
        .map(|game| game.name)
        .filter(|_| names.is_empty());
    for name in names.iter().map(String::as_str).chain(all) {
        let (rules, mut losses) = (Puzzle::rules(name)?, 0);
        print!("{name:12}");
        for pairing in contest::pairings() {
            let score;
            (score, losses) = contest::score(rules, pairing, games.parse()?, nodes.parse()?);
            print!(" {score:5.1}");
        }
        println!("  Hard opened and lost {losses}");
    }
    Ok(())
}
