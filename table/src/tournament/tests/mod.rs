mod pairing;
mod standings;
mod stored;

use fastrand::Rng;
use siembra_core::{Outcome, Reason, Side, Sides};

use super::*;
use crate::room::{Name, Refusal};
use crate::samples::{founding, token};

const SOUTH: Option<Side> = Some(Side::South);
const NORTH: Option<Side> = Some(Side::North);

/// A game that both played, with these stores.
fn played(winner: Option<Side>, south: u8, north: u8) -> Report {
    let reason = Reason::Seeds;
    Report {
        outcome: Outcome { winner, reason },
        seeds: Sides { south, north },
        has_moved: Sides::from_fn(|_| true),
    }
}

/// A game in which nobody moved.
fn untouched(winner: Option<Side>, reason: Reason) -> Report {
    Report {
        outcome: Outcome { winner, reason },
        seeds: Sides::default(),
        has_moved: Sides::default(),
    }
}

impl Tournament {
    fn of(players: usize, format: Format, rounds: Option<u16>) -> Self {
        let plan = Plan {
            format: Some(format),
            rounds,
            two_games: None,
        };
        let mut tournament = Self::new(founding(plan), Timestamp(0)).with_lot(48);
        for _ in 0..players {
            tournament.enter("Ana");
        }
        tournament
    }

    /// The lot follows from the id.
    fn with_lot(mut self, lot: u64) -> Self {
        self.founding.tournament =
            serde_json::from_value(format!("{lot:016x}{lot:016x}").into()).unwrap();
        self
    }

    fn ask(&mut self, command: Command) -> Result<(), Refusal> {
        if let Some(event) = self.decide(command)? {
            self.apply(event, Timestamp(0));
        }
        Ok(())
    }

    fn enter(&mut self, name: &str) {
        let (token, name) = (token(self.players.len() + 1), Name::required(name).unwrap());
        self.ask(Command::Join {
            token,
            name,
            by: None,
        })
        .unwrap();
    }

    fn organise(&mut self, change: Change) {
        let by = token(0);
        self.ask(Command::Change { by, change }).unwrap();
    }

    fn remove(&mut self, player: PlayerId) {
        self.organise(Change::Remove {
            player,
            from_season: None,
        });
    }

    fn bring_back(&mut self, player: PlayerId) {
        let token = crate::ids::Token::new(uuid::Uuid::from_u128(self.version.into()));
        self.organise(Change::Relink { player, token });
    }

    fn start(&mut self) {
        let (by, round) = (token(0), self.round() + 1);
        self.ask(Command::Start { by, round }).unwrap();
    }

    /// Starts a round with these pairs, where 0 is the bye.
    fn start_with(&mut self, pairs: &[(PlayerId, PlayerId)]) {
        let pair = |&(south, north)| Pair {
            south,
            north: Some(north).filter(|&it| it > 0),
        };
        let ((format, rounds), pairs) = (self.schedule(), pairs.iter().map(pair).collect());
        let paired = Event::Paired {
            format,
            rounds,
            pairs,
            reports_rooms: true,
            resting: Vec::new(),
        };
        self.apply(paired, Timestamp(0));
    }

    fn report(&mut self, number: u16, report: Report) {
        let (round, rooms) = (self.round(), vec![(number, RoomNews::Ended(report))]);
        self.ask(Command::Record { round, rooms }).unwrap();
    }

    fn end_games(&mut self, mut report: impl FnMut(&Game) -> Report) {
        for game in self
            .games()
            .to_vec()
            .iter()
            .filter(|game| !game.is_decided())
        {
            self.report(game.number, report(game));
        }
    }

    fn play_round(&mut self, mut winner: impl FnMut(&Game) -> Option<Side>) {
        self.start();
        self.end_games(|game| played(winner(game), 0, 0));
    }

    fn play_at_random(&mut self, rng: &mut Rng) {
        self.play_round(|_| rng.choice([SOUTH, SOUTH, NORTH, None]).unwrap());
    }

    /// Each row is a rank, a player, their half points, their Buchholz in halves, and their seeds.
    fn table(&self) -> Vec<(u16, PlayerId, u32, u32, u32)> {
        let row = |it: Standing| {
            (
                it.rank,
                it.player.id,
                it.halves,
                it.buchholz_halves,
                it.seeds,
            )
        };
        self.standings(&self.scorecards())
            .into_iter()
            .map(row)
            .collect()
    }

    fn halves(&self, player: PlayerId) -> u32 {
        self.scorecards().of(player).halves()
    }
}

#[test]
fn names_that_are_alike_get_their_numbers() {
    let mut tournament = Tournament::of(0, Format::Swiss, None);
    for name in [
        "Ana",
        "Bo",
        "ANA ",
        "(1) Ana",
        "Maximiliana A",
        "Maximiliana B",
    ] {
        tournament.enter(name);
    }
    let labels: Vec<_> = tournament
        .players
        .iter()
        .map(|it| it.label.to_string())
        .collect();
    assert_eq!(
        labels,
        [
            "(1) Ana",
            "Bo",
            "(3) ANA",
            "(4) (1) Ana",
            "(5) Maximiliana A",
            "(6) Maximiliana B"
        ]
    );
}

#[test]
fn no_more_than_256_play() {
    let mut full = Tournament::of(256, Format::Swiss, None);
    let join = Command::Join {
        token: token(999),
        name: Name::required("One more").unwrap(),
        by: None,
    };
    assert_eq!(full.ask(join), Err(Refusal::JoiningClosed("it is full")));
}
