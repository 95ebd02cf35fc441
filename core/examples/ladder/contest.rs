//! Repeatable games between two steps of the ladder. Hard thinks for a number of nodes, not a time.

use siembra_core::{Engine, Rules, Side, Strength};

/// `None` moves at random.
pub type Player = Option<Strength>;

/// Each step, and the one below it.
pub fn pairings() -> impl Iterator<Item = (Player, Player)> {
    let steps = || Strength::all().map(Some);
    steps().zip([None].into_iter().chain(steps()))
}

/// The first player's score in percent, with half for a draw, and the games that they opened and
/// lost. The opener alternates.
pub fn score(rules: Rules, (south, north): (Player, Player), games: u32, nodes: u64) -> (f64, u32) {
    let mut rng = fastrand::Rng::with_seed(games.into());
    let mut engine = Engine::new(1 << 20);
    let (mut points, mut lost_as_opener) = (0.0, 0);
    for (_, first) in (0..games).zip(Side::BOTH.into_iter().cycle()) {
        let mut position = rules.start(first);
        while let Some(side) = position.board().turn {
            let action = match if side == Side::South { south } else { north } {
                Some(step) => step.choose(&mut engine, &position, rng.u64(..), |progress| {
                    progress.nodes >= nodes
                }),
                None => rng.choice(position.actions()),
            };
            let action = action.expect("the side to move has an action");
            position = position.play(action).expect("it is legal").position;
        }
        match position.board().leader() {
            Some(Side::South) => points += 1.0,
            Some(Side::North) => lost_as_opener += u32::from(first == Side::South),
            None => points += 0.5,
        }
    }
    (100.0 * points / f64::from(games), lost_as_opener)
}
