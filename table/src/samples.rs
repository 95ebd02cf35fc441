//! Rooms of every kind and a tournament, for tests, the simulation and the fuzzer.

#![expect(clippy::missing_panics_doc, reason = "they are for tests")]

use siembra_core::{GAMES, HeadStart, Level, OptionSpec, Rules, Side, Sides};

use crate::ids::{JoinCode, RoomId, TokenHash};
use crate::room::{Founding, Mode, Name, TimeControl};
use crate::tournament::{self, Plan};

impl Founding {
    /// Consecutive numbers go through every game in every mode. The rest is drawn from the number.
    pub fn sample(number: usize, maker: TokenHash) -> Self {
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
        let position = rules.deal(Side::BOTH[rng.usize(..2)], rng.u64(..));
        let head_start = HeadStart {
            side: Side::BOTH[rng.usize(..2)],
            seeds: rng.u8(1..=12),
        };
        let given = position
            .with_head_start(head_start)
            .ok()
            .filter(|_| rng.u8(..4) == 0);
        let clocks = [
            None,
            TimeControl::new(1.0, 2.0).ok(),
            TimeControl::of_days(1.0).ok(),
        ];
        Self {
            head_start: given.as_ref().map(|_| head_start),
            level: (mode == Mode::Computer).then_some(Level::Easy),
            time_control: clocks[rng.usize(..3)],
            side: rng.bool().then_some(Side::North),
            names: (mode == Mode::Local)
                .then(|| Sides::from_fn(|side: Side| Name::required(&side.to_string()).ok())),
            ..Self::new(mode, maker, given.unwrap_or(position))
        }
    }
}

pub fn token(number: usize) -> TokenHash {
    TokenHash::of(&number.to_string())
}

/// Its organiser has token 0.
pub fn founding(plan: Plan) -> tournament::Founding {
    let options = serde_json::Map::from_iter([("seeds".into(), 3.into())]);
    tournament::Founding {
        tournament: RoomId::new(uuid::Uuid::max()),
        organiser: token(0),
        code: JoinCode::read("CDFHJK"),
        name: None,
        position: Rules::new("kalah", &options).unwrap().start(Side::South),
        time_control: None,
        plan,
        break_seconds: None,
        season: None,
        has_chat: false,
        language: None,
    }
}
