//! Plays each level against the one below, and prints the scores.
//!
//! `cargo run --release -p siembra-core --example tournament`

mod contest;

const GAMES: u32 = 200;

/// Far fewer than Hard gets in its second, so its score here is a floor.
const NODES: u64 = 100_000;

fn main() {
    let name =
        |player: contest::Player| player.map_or("Random".into(), |level| format!("{level:?}"));
    for rules in contest::contests() {
        for pairing in contest::PAIRINGS {
            let score = contest::score(rules, pairing, GAMES, NODES);
            let (game, better, worse) = (rules.game().name, name(pairing.0), name(pairing.1));
            println!("{game:12} {better:6} against {worse:6} {score:5.1}%");
        }
    }
}
