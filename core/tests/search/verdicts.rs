//! The result comes before the seeds, in a move's grade and in the computer's choice.

use serde_json::{Map, json};
use siembra_core::{
    Action, Engine, GAMES, Grade, Graded, Level, Pit, Position, Record, Rules, Score, Side,
};

use crate::strategies::play_out;

fn is_won_by(position: &Position, action: Action) -> bool {
    let after = *position.play(action).unwrap().position.board();
    after.turn.is_none() && after.leader() == position.board().turn
}

/// Positions from random games of every kind, each with an action that wins at once.
fn wins_in_one() -> impl Iterator<Item = (Position, Action)> {
    let games = GAMES
        .iter()
        .flat_map(|game| (0..12).map(move |seed| (game, seed)));
    games.filter_map(|(game, seed)| {
        let start = Rules::new(game.name, &Map::new())
            .unwrap()
            .start(Side::South);
        play_out(start, seed).find_map(|ply| {
            let position = ply.played.position;
            let win = position
                .actions()
                .into_iter()
                .find(|&it| is_won_by(&position, it))?;
            Some((position, win))
        })
    })
}

#[test]
fn a_move_that_wins_the_game_is_the_best() {
    let text = "[Variant Toguz][FEN 0-0-0-0-2-2-1-0-1-0-0-0-2-0-0-0-0-8-66-80-N][Tuzdyks 1-8] 9";
    let (record, _) = Record::read(text.as_bytes()).unwrap();
    let (mut engine, mut tried) = (Engine::new(1 << 20), 0);
    for (position, win) in wins_in_one().chain([(record.start, record.moves[0].1)]) {
        let scores = engine.analyse(&position, 99, |it| it.nodes > 5000).scores;
        let graded = Graded::all(&position, &scores);
        let played = graded.iter().find(|it| it.score.action == win).unwrap();
        assert_eq!(
            (played.grade, played.better),
            (Grade::Best, None),
            "{position:?}"
        );
        assert_eq!(graded[0].grade, Grade::Best);
        tried += 1;
    }
    assert!(tried > 40, "{tried}");
}

#[test]
fn hard_takes_a_win_in_one_unless_it_has_proved_a_larger() {
    let mut engine = Engine::new(1 << 20);
    for (position, _) in wins_in_one() {
        let chosen = Level::Hard
            .strength()
            .choose(&mut engine, &position, 1, |it| it.nodes > 2000)
            .unwrap();
        if !is_won_by(&position, chosen) {
            let best = engine.solve(&position, |it| it.nodes > 1_000_000).unwrap();
            assert!(best.proven && best.margin > 0, "{position:?}");
        }
    }
}

#[test]
fn a_grade_follows_the_result_and_then_the_seeds() {
    let grade = |game, options: serde_json::Value, margins: [(i16, bool); 2]| {
        let start = Rules::new(game, options.as_object().unwrap())
            .unwrap()
            .start(Side::South);
        let scores = (0..).zip(margins).map(|(pit, (margin, proven))| Score {
            action: Action::Sow(Pit::try_from(pit).unwrap()),
            margin,
            proven,
        });
        let scores: Vec<_> = scores.collect();
        let graded = Graded::all(&start, &scores);
        graded
            .iter()
            .find(|it| it.score == scores[0])
            .unwrap()
            .grade
    };
    for (played, other, expected) in [
        ((0, true), (2, true), Grade::Blunder),
        ((-2, true), (0, true), Grade::Blunder),
        ((2, true), (20, true), Grade::Good),
        ((2, true), (20, false), Grade::Best),
        ((-20, true), (-2, true), Grade::Mistake),
        ((0, false), (2, true), Grade::Mistake),
        ((-1, false), (1, false), Grade::Good),
        ((1, false), (4, false), Grade::Mistake),
        ((1, false), (9, false), Grade::Blunder),
    ] {
        assert_eq!(
            grade("kalah", json!({}), [played, other]),
            expected,
            "{played:?}, {other:?}"
        );
    }
    // Seeds carry over, so only the last round has a result.
    let close = [(0, true), (2, true)];
    assert_eq!(
        grade("pallankuzhi", json!({"rounds": 2}), close),
        Grade::Good
    );
    assert_eq!(
        grade("pallankuzhi", json!({"rounds": 1}), close),
        Grade::Blunder
    );
}

#[test]
fn a_beginner_gets_a_game_of_congkak_against_hard() {
    let rules = Rules::new("congkak", &Map::new()).unwrap();
    let (mut engine, mut rng, mut sown) = (Engine::new(1 << 20), fastrand::Rng::with_seed(48), 0);
    for _ in 0..20 {
        let mut position = rules.start(Side::South);
        while let Some(side) = position.board().turn {
            sown += u32::from(side == Side::South);
            let action = match side {
                Side::South => rng.choice(position.actions()),
                Side::North => {
                    Level::Hard
                        .strength()
                        .choose(&mut engine, &position, rng.u64(..), |it| it.nodes > 100_000)
                }
            };
            position = position.play(action.unwrap()).unwrap().position;
        }
    }
    assert!(sown >= 20 * 12, "{sown} moves in 20 matches");
}

#[test]
fn a_forced_end_outweighs_more_seeds() {
    // The first lets north win at once, and the second passes over a win in one.
    for (fen, grade) in [
        ("1-2-4-1-2-5-2-1-0-0-3-0-6-21-S", Grade::Mistake),
        ("3-2-5-0-7-0-2-2-0-2-2-1-17-5-S", Grade::Good),
    ] {
        let (record, _) = Record::read(format!("[Variant Oware][FEN {fen}] C").as_bytes()).unwrap();
        let scores = Engine::new(1 << 20)
            .analyse(&record.start, 16, |_| false)
            .scores;
        let graded = Graded::all(&record.start, &scores);
        let played = graded
            .iter()
            .find(|it| it.score.action == record.moves[0].1)
            .unwrap();
        assert_eq!(
            (played.grade, played.better),
            (grade, Some(graded[0].score))
        );
    }
}
