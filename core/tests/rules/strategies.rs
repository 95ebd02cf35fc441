//! Inputs for the property tests. They come from the catalogue, so they cover any game in it.

use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::select,
    test_runner::RngSeed,
};
use serde_json::{Map, Value, json};
use siembra_core::{
    Action, Board, GAMES, MAX_SEEDS, OptionKind, Pit, Played, Position, Rules, Side, Sides,
};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig::with_cases(cases);
    config.failure_persistence = None;
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(48);
    }
    config
}

fn option_value(kind: OptionKind) -> BoxedStrategy<Value> {
    match kind {
        OptionKind::Flag { .. } => any::<bool>().prop_map(Value::from).boxed(),
        OptionKind::Number { min, max, .. } => (min..=max).prop_map(Value::from).boxed(),
        OptionKind::Limit { min, max, .. } => {
            let limits = prop_oneof![Just(None), Just(Some(min)), (min..=max).prop_map(Some)];
            limits.prop_map(Value::from).boxed()
        }
        OptionKind::Choice { values, .. } => select(values).prop_map(Value::from).boxed(),
    }
}

/// Any game, with any value for each option.
pub fn rules() -> impl Strategy<Value = Rules> {
    select(GAMES.to_vec()).prop_flat_map(|game| {
        let values = game.options.iter().map(|spec| option_value(spec.kind));
        values
            .collect::<Vec<_>>()
            .prop_filter_map("a conflict", move |values| {
                let names = game.options.iter().map(|spec| spec.name.to_owned());
                Rules::new(game.name, &names.zip(values).collect()).ok()
            })
    })
}

fn side() -> impl Strategy<Value = Side> {
    select(&Side::BOTH[..])
}

/// Heaps of seeds dropped anywhere, from nearly none to the most allowed.
fn board(rules: Rules) -> impl Strategy<Value = Board> {
    let pits = rules.game().pits;
    let start = *rules.start(Side::South).board();
    // For each row: how many pits are closed or burnt, or which is a tuzdyk if it is not the last.
    let marks = (0..pits, 0..pits).prop_map(|(south, north)| Sides { south, north });
    let heap = prop_oneof![8 => 1..=3_u16, 3 => 1..=20_u16, 1 => 1..=MAX_SEEDS];
    let heaps = vec((side(), 0..=pits, heap), 1..40);
    let round = prop_oneof![3 => Just(1_u16), 1 => 1..=500_u16];

    (marks, heaps, side(), round).prop_map(move |(marks, heaps, turn, round)| {
        let pit = |index: u8| Pit::try_from(i64::from(index)).unwrap();
        let owned = |side: Side| (marks[side] < pits - 1).then(|| pit(marks[side]));
        let mut board = start;
        board.open = start
            .open
            .map(|_| Sides::from_fn(|side| pits - marks[side]));
        board.burnt = start.burnt.map(|_| marks);
        board.tuzdyk = start.tuzdyk.map(|_| Sides::from_fn(owned));
        board.round = start.round.map(|_| round);
        let mut rows = Sides::from_fn(|_| vec![0; pits.into()]);
        let mut stores = Sides::<u16>::default();
        let mut left = MAX_SEEDS;
        for (side, place, heap) in heaps {
            let heap = heap.min(left);
            left -= heap;
            if place < pits && board.mark(side, pit(place)).is_none() {
                rows[side][usize::from(place)] += heap;
            } else {
                stores[side] += heap;
            }
        }
        let mut board = json!(board);
        (board["pits"], board["stores"], board["turn"]) = (json!(rows), json!(stores), json!(turn));
        serde_json::from_value(board).unwrap()
    })
}

/// The usual start of any game, or any position that may be set up, reachable or not.
pub fn position() -> impl Strategy<Value = Position> {
    let start = (rules(), side()).prop_map(|(rules, first)| rules.start(first));
    let set_up = rules()
        .prop_flat_map(|rules| (Just(rules), board(rules)))
        .prop_filter_map("already over", |(rules, board)| rules.set_up(board).ok());
    prop_oneof![1 => start, 3 => set_up]
}

/// A game played at random from `start`.
pub fn play_out(start: Position, seed: u64) -> impl Iterator<Item = Ply> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut position = start;
    std::iter::from_fn(move || {
        let action = rng.choice(position.actions())?;
        let played = position.play(action).unwrap();
        let before = std::mem::replace(&mut position, played.position.clone());
        Some(Ply {
            before,
            action,
            played,
        })
    })
}

/// One action, and the positions on either side of it.
pub struct Ply {
    pub before: Position,
    pub action: Action,
    pub played: Played,
}

/// Any JSON, leaning to the numbers at which a count would overflow.
pub fn any_json() -> impl Strategy<Value = Value> {
    let edges = [-1, 0, 1, 7, 8, 14, 15, 200, 254, 255, 256, 500, 65_535];
    let leaf = prop_oneof![
        6 => select(edges.to_vec()).prop_map(Value::from),
        1 => Just(Value::Null),
        1 => any::<bool>().prop_map(Value::from),
        1 => any::<u64>().prop_map(Value::from),
        1 => any::<f64>().prop_map(Value::from),
        1 => "south|north|.{0,4}".prop_map(Value::from),
        1 => select(GAMES).prop_map(|game| game.name.into()),
    ];
    let nested = leaf.clone().prop_recursive(2, 16, 8, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..9).prop_map(Value::from),
            btree_map("south|north|seeds|rounds|.{0,2}", inner, 0..3)
                .prop_map(|fields| Map::from_iter(fields).into()),
        ]
    });
    prop_oneof![3 => leaf, 1 => nested]
}
