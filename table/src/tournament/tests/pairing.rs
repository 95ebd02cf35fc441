use std::collections::{BTreeMap, BTreeSet};

use super::*;

impl Tournament {
    /// How often each two have been paired. A bye is a pairing with `None`.
    fn pairings(&self) -> BTreeMap<[Option<PlayerId>; 2], u32> {
        let mut met = BTreeMap::new();
        for games in &self.rounds {
            let seated = games.iter().flat_map(|game| [Some(game.south), game.north]);
            let seated: Vec<_> = seated.flatten().collect();
            assert_eq!(
                seated.len(),
                BTreeSet::from_iter(&seated).len(),
                "someone plays twice"
            );
            for game in games {
                let (one, other) = (Some(game.south), game.north);
                *met.entry([one.min(other), one.max(other)]).or_default() += 1;
            }
        }
        met
    }

    /// The most by which anyone's openings have been out of balance, and their longest run on one side.
    fn worst_openings(&self) -> (i32, usize) {
        let (mut imbalance, mut run) = (0, 0);
        for card in self.games_by_player().cards {
            let played = card.lines.iter().filter(|line| line.counts_as_played());
            let steps: Vec<i32> = played
                .map(|line| if line.side == Side::South { 1 } else { -1 })
                .collect();
            for end in 0..steps.len() {
                imbalance = imbalance.max(steps[..=end].iter().sum::<i32>().abs());
            }
            run = steps
                .chunk_by(PartialEq::eq)
                .map(<[_]>::len)
                .fold(run, usize::max);
        }
        (imbalance, run)
    }
}

#[test]
fn a_swiss_keeps_the_absolute_criteria_for_as_many_rounds_as_there_are_opponents() {
    let mut rng = Rng::with_seed(48);
    let small = (2..=10)
        .cycle()
        .take(9 * 40)
        .map(|players: usize| (players, players.next_multiple_of(2) - 1));
    let middling = (11..=33).map(|players| (players, 9));
    for (players, rounds) in small
        .chain(middling)
        .chain([(64, 9), (65, 9), (255, 4), (256, 4)])
    {
        let mut swiss =
            Tournament::of(players, Format::Swiss, Some(count(rounds))).with_lot(rng.u64(..));
        while swiss.status() != Status::Finished {
            swiss.play_at_random(&mut rng);
            assert_eq!(swiss.games().len(), players.div_ceil(2));
        }
        let (imbalance, run) = swiss.worst_openings();
        assert!(
            swiss.pairings().values().all(|&times| times == 1),
            "{players} players repeat"
        );
        assert!(
            imbalance <= 2 && run <= 2,
            "{players} players: {imbalance}, {run}"
        );
    }
}

#[test]
fn a_swiss_with_more_rounds_than_opponents_shares_out_the_repeats() {
    let (mut swiss, mut rng) = (
        Tournament::of(4, Format::Swiss, Some(6)),
        Rng::with_seed(48),
    );
    while swiss.status() != Status::Finished {
        swiss.play_at_random(&mut rng);
    }
    assert_eq!(swiss.pairings().into_values().collect::<Vec<_>>(), [2; 6]);
}

#[test]
fn whoever_has_won_by_forfeit_gets_no_bye() {
    for lot in 0..20 {
        let mut swiss = Tournament::of(5, Format::Swiss, Some(3)).with_lot(lot);
        swiss.start();
        let spared = swiss.games()[0].north.unwrap();
        swiss.report(1, untouched(NORTH, Reason::Time));
        swiss.report(2, played(SOUTH, 0, 0));
        for _ in 0..2 {
            swiss.play_round(|game| {
                game.side_of(spared)
                    .map_or(SOUTH, |side| Some(side.other()))
            });
        }
        assert!(!swiss.pairings().contains_key(&[None, Some(spared)]));
    }
}

#[test]
fn a_swiss_keeps_scores_close_and_leaves_one_winner() {
    let mut swiss = Tournament::of(32, Format::Swiss, None);
    while swiss.status() != Status::Finished {
        let before = swiss.clone();
        // The stronger wins, and strength has nothing to do with who opens first.
        swiss.play_round(|game| {
            if Some(game.south) > game.north {
                SOUTH
            } else {
                NORTH
            }
        });
        let gap = |game: &Game| {
            before
                .halves(game.south)
                .abs_diff(before.halves(game.north.unwrap()))
        };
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
    let top: Vec<_> = swiss.table().iter().map(|row| row.2).take(2).collect();
    assert_eq!((swiss.round(), top), (5, vec![10, 8]));
}

#[test]
fn round_one_is_drawn_by_lot() {
    for format in [Format::Swiss, Format::RoundRobin] {
        let mut drawn = BTreeSet::new();
        for lot in 0..200 {
            let mut tournament = Tournament::of(5, format, None).with_lot(lot);
            tournament.start();
            drawn.extend(
                tournament
                    .games()
                    .iter()
                    .map(|game| (game.south, game.north)),
            );
        }
        // Each of the five has opened against each of the other four, and has had the bye.
        assert_eq!(drawn.len(), 25);
    }
}

#[test]
fn all_play_all_in_the_fewest_rounds_with_openings_that_alternate() {
    let mut rng = Rng::with_seed(48);
    for players in 2..=14 {
        let mut all = Tournament::of(players, Format::RoundRobin, None);
        while all.status() != Status::Finished {
            all.play_at_random(&mut rng);
        }
        let places = players.next_multiple_of(2);
        assert_eq!(usize::from(all.round()), places - 1);
        assert_eq!(
            all.pairings().into_values().collect::<Vec<_>>(),
            vec![1; places * (places - 1) / 2]
        );
        let (imbalance, run) = all.worst_openings();
        assert!(
            imbalance <= 2 && run <= 2,
            "{players} players: {imbalance}, {run}"
        );
    }
}

#[test]
fn all_play_all_once_and_are_given_the_same_whoever_comes_late_leaves_or_comes_back() {
    let mut rng = Rng::with_seed(48);
    for case in 0..600 {
        let mut all = Tournament::of(rng.usize(3..=9), Format::RoundRobin, None).with_lot(case);
        let mut changes = rng.u8(1..=4);
        let mut disturb = |all: &mut Tournament, rng: &mut Rng| {
            let player = rng.u16(1..=count(all.players.len()));
            if changes == 0 || all.status() == Status::Finished || rng.u8(..3) > 0 {
                return;
            }
            changes -= 1;
            if all.player(player).unwrap().has_left {
                all.bring_back(player);
            } else if rng.bool() && all.is_joining_open() {
                all.enter("Late");
            } else if all.active().count() > 2 {
                all.remove(player);
            }
        };
        while all.status() != Status::Finished {
            all.start();
            disturb(&mut all, &mut rng);
            all.end_games(|_| played(rng.choice([SOUTH, NORTH, None]).unwrap(), 0, 0));
            disturb(&mut all, &mut rng);
        }
        let (met, cards) = (all.pairings(), all.scorecards());
        let mut given = BTreeSet::new();
        for one in all.active() {
            for other in all.active().filter(|other| other.id > one.id) {
                assert_eq!(
                    met.get(&[Some(one.id), Some(other.id)]),
                    Some(&1),
                    "case {case}"
                );
            }
            let counted = cards.of(one.id).lines.iter().filter(|line| line.counts);
            let is_late = one.first_round != Some(1);
            given.insert(
                counted
                    .filter(|line| line.opponent.is_some() || !is_late)
                    .count(),
            );
        }
        let has_idle_latecomer =
            all.active().any(|it| it.first_round != Some(1)) && cards.do_byes_score;
        assert!(
            given.len() == 1 || has_idle_latecomer,
            "case {case}: {given:?} results count"
        );
    }
}

#[test]
fn a_player_brought_back_in_the_last_round_still_meets_everyone() {
    let (mut all, mut rng) = (
        Tournament::of(4, Format::RoundRobin, None),
        Rng::with_seed(48),
    );
    all.play_at_random(&mut rng);
    all.remove(2);
    all.play_at_random(&mut rng);
    all.start();
    all.bring_back(2);
    all.end_games(|_| played(None, 0, 0));
    while all.status() != Status::Finished {
        all.play_at_random(&mut rng);
    }
    let cards = all.scorecards();
    assert_eq!(
        (all.round(), [1, 3, 4].map(|it| cards.of(2).has_met(it))),
        (5, [true; 3])
    );
}
