use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use siembra_core::Rules;

use super::*;
use crate::ids::JoinCode;
use crate::room::Refusal;

pub(crate) fn token(number: usize) -> TokenHash {
    TokenHash::of(&number.to_string())
}

/// Its organiser has token 0.
pub(crate) fn founding(plan: Plan) -> Founding {
    let options = serde_json::Map::from_iter([("seeds".into(), 3.into())]);
    Founding {
        tournament: RoomId::random(),
        organiser: token(0),
        code: JoinCode::random(),
        name: None,
        position: Rules::new("kalah", &options).unwrap().start(Side::South),
        time_control: None,
        plan,
        has_chat: false,
        language: None,
    }
}

impl Tournament {
    fn of(players: usize, format: Format, rounds: Option<u16>) -> Self {
        let plan = Plan {
            format: Some(format),
            rounds,
            two_games: None,
        };
        let mut tournament = Self::new(founding(plan), Timestamp(0));
        for _ in 0..players {
            tournament.enter("Ana");
        }
        tournament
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

    fn play_round(&mut self, mut winner: impl FnMut(&Game) -> Option<Side>) {
        let round = self.round() + 1;
        self.ask(Command::Start {
            by: token(0),
            round,
        })
        .unwrap();
        let mut result = |game: &Game| GameResult {
            winner: winner(game),
            seeds: Sides::default(),
        };
        let results = self
            .games()
            .iter()
            .map(|game| (game.number, result(game)))
            .collect();
        self.ask(Command::Record { round, results }).unwrap();
    }

    /// Plays a round, checks it against those before, and returns how often each pair has met.
    fn play_fair_round(&mut self, rng: &mut Rng) -> BTreeMap<[Option<PlayerId>; 2], u32> {
        self.play_round(|_| {
            rng.choice([
                Some(Side::South),
                Some(Side::South),
                Some(Side::North),
                None,
            ])
            .unwrap()
        });
        let seated: Vec<_> = self
            .games()
            .iter()
            .flat_map(|game| [Some(game.south), game.north])
            .flatten()
            .collect();
        assert_eq!(
            seated.len(),
            BTreeSet::from_iter(&seated).len(),
            "someone plays twice"
        );
        // Where all must play all, a change of players can leave two who are both due to open.
        let has_changed = self
            .players
            .iter()
            .any(|it| it.has_left || it.rounds_missed > 0);
        let most = 2 + i32::from(has_changed && self.schedule().0 == Format::RoundRobin);
        assert!(
            self.tallies()
                .iter()
                .all(|tally| tally.openings.abs() <= most)
        );
        let mut met = BTreeMap::new();
        for game in self.rounds.iter().flatten() {
            let (one, other) = (Some(game.south), game.north);
            *met.entry([one.min(other), one.max(other)]).or_default() += 1;
        }
        met
    }
}

#[test]
fn a_swiss_repeats_no_pair_or_bye_and_shares_out_the_openings() {
    let mut rng = Rng::with_seed(48);
    for players in (2..=33).cycle().take(128).chain([255, 256]) {
        // Up to half of all pairings, a round without a repeat always exists.
        let rounds = count(players / 2).min(if players > 100 { 4 } else { 9 });
        let mut swiss = Tournament::of(players, Format::Swiss, Some(rounds));
        while swiss.status() != Status::Finished {
            let met = swiss.play_fair_round(&mut rng);
            assert!(met.values().all(|&times| times == 1), "{:?}", swiss.rounds);
            assert_eq!(swiss.games().len(), players.div_ceil(2));
        }
    }
}

#[test]
fn a_swiss_keeps_scores_close_and_leaves_one_winner() {
    let mut swiss = Tournament::of(32, Format::Swiss, None);
    while swiss.status() != Status::Finished {
        let before = swiss.tallies();
        swiss.play_round(|game| {
            // The stronger wins, and strength has nothing to do with who opens first.
            let strength = |player| standings::index(player) * 13 % 32;
            Some(if strength(game.south) > strength(game.north.unwrap()) {
                Side::South
            } else {
                Side::North
            })
        });
        let halves = |player| before[standings::index(player)].halves;
        let gap = |game: &Game| halves(game.south).abs_diff(halves(game.north.unwrap()));
        let gaps: Vec<_> = swiss
            .games()
            .iter()
            .map(gap)
            .filter(|&gap| gap > 0)
            .collect();
        assert!(
            gaps.len() <= 4 && gaps.iter().all(|&gap| gap == 2),
            "{gaps:?}"
        );
    }
    let top: Vec<_> = swiss
        .standings()
        .iter()
        .map(|it| it.tally.halves)
        .take(2)
        .collect();
    assert_eq!((swiss.round(), top), (5, vec![10, 8]));
}

#[test]
fn all_play_all_once_whoever_comes_late_or_leaves() {
    let mut rng = Rng::with_seed(48);
    for (players, case) in (2..=14).flat_map(|players| (0..9).map(move |case| (players, case))) {
        let mut all = Tournament::of(players, Format::RoundRobin, None);
        let (when, mut met) = (rng.u16(1..4), BTreeMap::new());
        while all.status() != Status::Finished {
            if all.round() == when && case % 3 == 1 {
                all.enter("Late");
            } else if all.round() == when && case % 3 == 2 {
                let change = Change::Remove {
                    player: rng.u16(1..=count(players)),
                };
                all.ask(Command::Change {
                    by: token(0),
                    change,
                })
                .unwrap();
            }
            met = all.play_fair_round(&mut rng);
        }
        for one in all.active() {
            for other in all.active().filter(|other| other.id > one.id) {
                assert_eq!(
                    met.get(&[Some(one.id), Some(other.id)]),
                    Some(&1),
                    "{:?}",
                    all.rounds
                );
            }
        }
        assert!(case % 3 > 0 || usize::from(all.round()) == players.next_multiple_of(2) - 1);
    }
}

#[test]
fn ties_go_to_buchholz_and_then_to_seeds() {
    let mut swiss = Tournament::of(6, Format::Swiss, Some(2));
    // Each is south, north, and the seeds with which south won.
    let rounds = [
        [(1, 2, 30), (3, 4, 25), (5, 6, 28)],
        [(1, 3, 25), (2, 4, 25), (6, 5, 26)],
    ];
    for (round, games) in (1..).zip(rounds) {
        let pairs = games
            .map(|(south, north, _)| event::Pair {
                south,
                north: Some(north),
            })
            .into();
        swiss.apply(
            Event::Paired {
                format: Format::Swiss,
                rounds: 2,
                pairs,
            },
            Timestamp(0),
        );
        let won = |south| GameResult {
            winner: Some(Side::South),
            seeds: Sides {
                south,
                north: 48 - south,
            },
        };
        let results = (1..).zip(games.map(|(.., seeds)| won(seeds))).collect();
        swiss.ask(Command::Record { round, results }).unwrap();
    }
    let row = |it: Standing| {
        (
            it.rank,
            it.player.id,
            it.tally.halves,
            it.tally.buchholz_halves,
            it.tally.seeds,
        )
    };
    let table: Vec<_> = swiss.standings().into_iter().map(row).collect();
    let expected = [
        (1, 1, 4, 4, 55),
        (2, 5, 2, 4, 50),
        (3, 3, 2, 4, 48),
        (4, 6, 2, 4, 46),
        (5, 2, 2, 4, 43),
        (6, 4, 0, 4, 46),
    ];
    assert_eq!(table, expected);

    let change = Change::Result {
        round: 2,
        number: 2,
        winner: Some(Side::North),
    };
    swiss
        .ask(Command::Change {
            by: token(0),
            change,
        })
        .unwrap();
    let order: Vec<_> = swiss.standings().iter().map(|it| it.player.id).collect();
    assert_eq!(
        order,
        [1, 3, 5, 6, 4, 2],
        "3 has now met stronger players than 5 has"
    );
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
