//! What the rules cost a server for each move.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use siembra_core::{Action, GAMES, Position, Rules, Side};

const MOVES: usize = 1000;

/// Moves from seeded random games, each with the position that it was made in.
fn sample(rules: Rules) -> Vec<(Position, Action)> {
    let (mut rng, start) = (Rng::with_seed(1), rules.start(Side::South));
    let mut position = start.clone();
    let mut next = || {
        if position.board().turn.is_none() {
            position = start.clone();
        }
        let action = rng.choice(position.actions()).expect("the game goes on");
        let after = position.play(action).expect("it is legal").position;
        (std::mem::replace(&mut position, after), action)
    };
    (0..MOVES).map(|_| next()).collect()
}

fn rules(criterion: &mut Criterion) {
    for game in GAMES {
        let moves = sample(Rules::new(game.name, &serde_json::Map::new()).expect("it is listed"));
        let mut group = criterion.benchmark_group(game.name);
        group.throughput(Throughput::Elements(MOVES as u64));
        group.bench_function("play", |bencher| {
            bencher.iter(|| {
                for (position, action) in &moves {
                    drop(black_box(position.play(*action)));
                }
            });
        });
        group.bench_function("landings", |bencher| {
            bencher.iter(|| {
                for (position, _) in &moves {
                    for action in position.actions() {
                        black_box(position.landing(action));
                    }
                }
            });
        });
    }
}

criterion_group!(benches, rules);
criterion_main!(benches);
