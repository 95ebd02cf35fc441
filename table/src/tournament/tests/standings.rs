use super::*;

fn rule(tournament: &mut Tournament, round: u16, number: u16, winner: Winner) {
    tournament.organise(Change::Result {
        round,
        number,
        winner: Some(winner),
        forfeit: false,
        if_playing: false,
    });
}

fn outcomes(tournament: &Tournament) -> Vec<Option<GameOutcome>> {
    tournament.games().iter().map(Game::outcome).collect()
}

#[test]
fn ties_go_to_buchholz_and_then_to_seeds() {
    let mut swiss = Tournament::of(6, Format::Swiss, Some(2));
    // The pairs, and the seeds with which each south won.
    let rounds = [
        ([(1, 2), (3, 4), (5, 6)], [30, 25, 28]),
        ([(1, 3), (2, 4), (6, 5)], [25, 25, 26]),
    ];
    for (pairs, seeds) in rounds {
        swiss.start_with(&pairs);
        for (number, seeds) in (1..).zip(seeds) {
            swiss.report(number, played(SOUTH, seeds, 48 - seeds));
        }
    }
    let expected = [
        (1, 1, 4, 4, 55),
        (2, 5, 2, 4, 50),
        (3, 3, 2, 4, 48),
        (4, 6, 2, 4, 46),
        (5, 2, 2, 4, 43),
        (6, 4, 0, 4, 46),
    ];
    assert_eq!(swiss.table(), expected);

    rule(&mut swiss, 2, 2, Winner::North);
    let order: Vec<_> = swiss.table().iter().map(|row| (row.1, row.4)).collect();
    let expected = [(1, 55), (3, 48), (5, 50), (6, 46), (4, 46), (2, 43)];
    assert_eq!(order, expected, "3 has now met stronger players than 5 has");
}

#[test]
fn rounds_without_a_game_count_as_fide_says() {
    let mut swiss = Tournament::of(5, Format::Swiss, Some(3));
    swiss.start_with(&[(1, 2), (3, 4), (5, 0)]);
    swiss.report(1, played(SOUTH, 0, 0));
    swiss.report(2, untouched(NORTH, Reason::Time));
    swiss.remove(2);
    swiss.enter("Late");
    swiss.start_with(&[(5, 1), (4, 6), (3, 0)]);
    swiss.end_games(|game| played(game.side_of(5), 0, 0));
    swiss.start_with(&[(4, 5), (1, 3), (6, 0)]);
    swiss.report(1, played(NORTH, 0, 0));
    swiss.report(2, untouched(None, Reason::Forfeit));
    let expected = [
        // The bye is an opponent with 3 points, capped at 1½. Then come 1 and 1½.
        (1, 5, 6, 3 + 2 + 3, 0),
        // The forfeit is capped at its loser's 1 point.
        (2, 4, 3, 2 + 3 + 6, 0),
        // The round before they joined counts as a bye does.
        (3, 6, 3, 3 + 3 + 3, 0),
        // The two rounds that player 2 missed are draws.
        (4, 1, 2, 2 + 6 + 2, 0),
        (5, 3, 2, 2 + 2 + 2, 0),
        (6, 2, 0, 2, 0),
    ];
    assert_eq!(swiss.table(), expected);
}

#[test]
fn a_game_that_is_being_played_adds_nothing() {
    for format in [Format::Swiss, Format::RoundRobin] {
        let mut tournament = Tournament::of(4, format, Some(3));
        tournament.play_round(|_| SOUTH);
        let before = tournament.table();
        tournament.start();
        assert_eq!(tournament.table(), before);
    }
}

#[test]
fn ending_a_game_never_replaces_the_result_that_it_came_to() {
    let mut swiss = Tournament::of(4, Format::Swiss, None);
    swiss.start_with(&[(1, 2), (3, 4)]);
    swiss.report(1, played(SOUTH, 30, 18));
    let mut end_as_a_draw = |number| {
        let change = Change::Result {
            round: 1,
            number,
            winner: Some(Winner::Draw),
            forfeit: false,
            if_playing: true,
        };
        let by = token(0);
        swiss.ask(Command::Change { by, change }).is_ok()
    };
    // The last is sent again, as after a lost answer.
    assert_eq!([1, 2, 2].map(&mut end_as_a_draw), [false, true, true]);
    let expected = [GameOutcome::Played(SOUTH), GameOutcome::Ruled(None)];
    assert_eq!(outcomes(&swiss), expected.map(Some));
}

#[test]
fn a_game_that_is_ruled_or_left_keeps_its_seeds() {
    let mut swiss = Tournament::of(6, Format::Swiss, None);
    swiss.start_with(&[(1, 2), (3, 4), (5, 6)]);
    rule(&mut swiss, 1, 1, Winner::North);
    rule(&mut swiss, 1, 2, Winner::Nobody);
    swiss.remove(6);
    assert_eq!(
        outcomes(&swiss)[2],
        Some(GameOutcome::Forfeited {
            winner: Side::South
        })
    );
    for number in 1..=3 {
        swiss.report(number, played(SOUTH, 7, 3));
    }
    let expected = [
        GameOutcome::Ruled(NORTH),
        GameOutcome::BothForfeited,
        GameOutcome::Ruled(SOUTH),
    ];
    assert_eq!(outcomes(&swiss), expected.map(Some));
    let seeds: Vec<_> = swiss
        .table()
        .iter()
        .map(|row| (row.1, row.2, row.4))
        .collect();
    assert_eq!(
        seeds,
        [
            (5, 2, 7),
            (2, 2, 3),
            (1, 0, 7),
            (6, 0, 3),
            (3, 0, 0),
            (4, 0, 0)
        ]
    );
}

#[test]
fn a_stray_join_takes_away_no_bye_whenever_it_is_removed() {
    for rounds_stayed in 0..3 {
        let mut all = Tournament::of(5, Format::RoundRobin, None);
        all.play_round(|_| None);
        let rested = all.games()[2].south;
        all.enter("Stray");
        for _ in 0..rounds_stayed {
            all.start();
            all.end_games(|game| match game.side_of(6) {
                Some(side) => untouched(Some(side.other()), Reason::Time),
                None => played(None, 0, 0),
            });
        }
        assert!(
            all.scorecards()
                .line_of(1, &all.rounds[0][2])
                .unwrap()
                .counts
        );
        assert!(all.halves(rested) >= 2);
        all.remove(6);
        while all.status() != Status::Finished {
            all.play_round(|_| None);
        }
        // Four draws and a bye.
        assert_eq!([1, 2, 3, 4, 5].map(|player| all.halves(player)), [6; 5]);
    }
}

#[test]
fn a_leaver_counts_only_after_half_of_their_games() {
    // All of the others draw. Player 1 beats everyone, and then leaves.
    for (rounds_played, leaver, others) in [(2, 0, [4; 5]), (3, 6, [4, 4, 4, 6, 6])] {
        let mut all = Tournament::of(6, Format::RoundRobin, None);
        while all.status() != Status::Finished {
            if all.round() == rounds_played {
                all.remove(1);
            }
            all.play_round(|game| game.side_of(1));
        }
        let mut halves = [2, 3, 4, 5, 6].map(|player| all.halves(player));
        halves.sort_unstable();
        assert_eq!((all.halves(1), halves), (leaver, others));
        assert_eq!(all.table()[5].1 == 1, leaver == 0);
    }
}

#[test]
fn finishing_drops_a_round_in_which_nobody_has_moved() {
    let mut swiss = Tournament::of(5, Format::Swiss, Some(3));
    swiss.play_round(|_| SOUTH);
    let before = swiss.table();
    swiss.start();
    swiss.organise(Change::Finish);
    let mut begun = swiss.clone();

    swiss.end_games(|_| untouched(None, Reason::Unplayed));
    assert_eq!(
        (swiss.status(), swiss.round(), swiss.table()),
        (Status::Finished, 1, before)
    );
    assert_eq!(
        swiss.rooms().count(),
        4,
        "its rooms still go when the tournament does"
    );

    begun.report(1, untouched(None, Reason::Unplayed));
    begun.report(2, played(SOUTH, 25, 23));
    let expected = [
        GameOutcome::NotPlayed,
        GameOutcome::Played(SOUTH),
        GameOutcome::Bye,
    ];
    assert_eq!(
        (begun.round(), outcomes(&begun)),
        (2, expected.map(Some).into())
    );
}

#[test]
fn finishing_in_the_first_of_two_games_leaves_a_bye_worth_one() {
    let mut swiss = Tournament::of(3, Format::Swiss, None);
    swiss.plan.two_games = Some(true);
    swiss.start_with(&[(1, 2), (3, 0)]);
    assert_eq!(swiss.halves(3), 4);
    swiss.organise(Change::Finish);
    swiss.report(1, played(SOUTH, 25, 23));
    assert_eq!([1, 2, 3].map(|player| swiss.halves(player)), [2, 0, 2]);
}

#[test]
fn neither_finishing_nor_leaving_or_returning_afterwards_changes_what_counts() {
    let mut all = Tournament::of(6, Format::RoundRobin, None);
    for _ in 0..2 {
        all.play_round(|game| game.side_of(1).or(SOUTH));
    }
    all.remove(1);
    let table = all.table();
    all.organise(Change::Finish);
    assert_eq!(all.table(), table);
    all.remove(2);
    all.bring_back(1);
    assert_eq!(all.table(), table);
}

#[test]
fn of_two_leavers_who_never_met_only_the_first_forfeits() {
    let mut all = Tournament::of(4, Format::RoundRobin, None);
    let rounds = [
        [(1, 3), (2, 4)],
        [(1, 4), (2, 3)],
        [(1, 0), (2, 0)],
        [(2, 0), (3, 4)],
    ];
    for (pairs, leaver) in rounds.into_iter().zip([None, None, Some(1), Some(2)]) {
        all.start_with(&pairs);
        all.settled = Some((Format::RoundRobin, 5));
        all.end_games(|_| played(None, 0, 0));
        if let Some(leaver) = leaver {
            all.remove(leaver);
        }
    }
    assert_eq!([1, 2].map(|player| all.halves(player)), [2, 4]);
}
