//! Plays each level against the one below, and prints the scores.
//!
//! `cargo run --release -p siembra-core --example tournament [GAME]`

mod contest;

const GAMES: u32 = 200;

/// Far fewer than Hard gets in its second, so its score here is a floor.
const NODES: u64 = 20_000;

fn main() {
    let name =
        |player: contest::Player| player.map_or("Random".into(), |level| format!("{level:?}"));
    let only = std::env::args().nth(1);
    let is_wanted = |name| only.as_ref().is_none_or(|only| only == name);
    let contests: Vec<_> = contest::contests()
        .filter(|rules| is_wanted(rules.game().name))
        .collect();
    if contests.is_empty() {
        eprintln!("there is no game {:?}", only.unwrap_or_default());
        std::process::exit(2);
    }
    for rules in contests {
        for pairing in contest::PAIRINGS {
            let score = contest::score(rules, pairing, GAMES, NODES);
            let (game, better, worse) = (rules.game().name, name(pairing.0), name(pairing.1));
            println!("{game:12} {better:6} against {worse:6} {score:5.1}%");
        }
    }
}
