//! Rooms of every kind, for the simulation and the fuzzer.

use siembra_core::{GAMES, Level, OptionSpec, Rules, Side};

use super::{Founding, Mode, TimeControl};
use crate::ids::TokenHash;

impl Founding {
    /// Consecutive numbers go through every game in every mode. The rest is drawn from the number.
    pub(crate) fn sample(number: usize, maker: TokenHash) -> Self {
        let mut rng = fastrand::Rng::with_seed(number as u64);
        let game = GAMES[number % GAMES.len()];
        let modes = [Mode::Online, Mode::Online, Mode::Local, Mode::Computer];
        let mode = modes[number / GAMES.len() % modes.len()];
        // Of a long range only the least values, so that games end.
        let mut option = |spec: &OptionSpec| {
            let mut values = spec.kind.values();
            let index = rng.usize(..values.len().min(3));
            (spec.name.to_owned(), values.swap_remove(index))
        };
        let draw = |_| Rules::new(game.name, &game.options.iter().map(&mut option).collect()).ok();
        let rules = (0..100).find_map(draw).expect("most values go together");
        Self {
            mode,
            level: (mode == Mode::Computer).then_some(Level::Easy),
            strength: None,
            time_control: TimeControl::new(1.0, 2.0).ok().filter(|_| rng.bool()),
            maker,
            name: None,
            language: None,
            position: rules.deal(Side::BOTH[rng.usize(..2)], rng.u64(..)),
            side: rng.bool().then_some(Side::North),
            given: Vec::new(),
            fixture: None,
        }
    }
}
