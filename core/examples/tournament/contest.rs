//! Repeatable games between two levels. Hard thinks for a number of nodes, not for a time.

use serde_json::{Value, json};
use siembra_core::{Engine, GAMES, Level, Rules, Side};

/// `None` moves at random.
pub type Player = Option<Level>;

/// Each level against the one below it.
pub const PAIRINGS: [(Player, Player); 3] = [
    (Some(Level::Easy), None),
    (Some(Level::Medium), Some(Level::Easy)),
    (Some(Level::Hard), Some(Level::Medium)),
];

/// Every game under its default options, for one round if it has rounds.
pub fn contests() -> impl Iterator<Item = Rules> {
    GAMES.iter().filter_map(|game| {
        let rounds = game.options.iter().filter(|option| option.name == "rounds");
        let options = rounds.map(|option| (option.name.to_owned(), json!(1)));
        Rules::new(game.name, &options.collect::<serde_json::Map<_, Value>>()).ok()
    })
}

/// The first player's score in percent, with half for a draw. The opener alternates.
pub fn score(rules: Rules, (south, north): (Player, Player), games: u32, nodes: u64) -> f64 {
    let mut rng = fastrand::Rng::with_seed(games.into());
    let mut engine = Engine::new(8 << 20);
    let mut points = 0.0;
    for (_, first) in (0..games).zip(Side::BOTH.into_iter().cycle()) {
        let mut position = rules.start(first);
        while let Some(side) = position.board().turn {
            let action = match if side == Side::South { south } else { north } {
                Some(level) => level.choose(&mut engine, &position, rng.u64(..), |progress| {
                    progress.nodes >= nodes
                }),
                None => rng.choice(position.actions()),
            };
            let action = action.expect("the side to move has an action");
            position = position.play(action).expect("it is legal").position;
        }
        points += match position.board().leader() {
            Some(Side::South) => 1.0,
            Some(Side::North) => 0.0,
            None => 0.5,
        };
    }
    100.0 * points / f64::from(games)
}
