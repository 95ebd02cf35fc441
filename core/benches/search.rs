//! How fast the search is, for a fixed amount of work.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use serde_json::Map;
use siembra_core::{Engine, GAMES, Position, Rules, Side};

const MEMORY: usize = 16 << 20;
const DEPTH: u8 = 8;

fn start(game: &str, options: &Map<String, serde_json::Value>) -> Position {
    let rules = Rules::new(game, options).expect("these rules exist");
    rules.start(Side::South)
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("analyse to depth 8");
    for game in GAMES {
        let start = start(game.name, &Map::new());
        let analyse = || Engine::new(MEMORY).analyse(&start, DEPTH, |_| false);
        group.throughput(Throughput::Elements(analyse().nodes));
        group.bench_function(game.name, |bencher| bencher.iter(analyse));
    }
    group.finish();

    let start = start("kalah", &Map::from_iter([("seeds".into(), 3.into())]));
    let mut group = criterion.benchmark_group("solve");
    group
        .sample_size(10)
        .bench_function("kalah, 3 seeds", |bencher| {
            bencher.iter(|| Engine::new(MEMORY).solve(&start, |_| false));
        });
}

criterion_group!(benches, search);
criterion_main!(benches);
