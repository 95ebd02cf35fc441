//! Trains a game's evaluation by playing it against itself. A run always gives the same file.
//!
//! `cargo run --release -p siembra-core --example train -- kalah core/data/kalah.weights`
//!
//! `core/src/engine/network.rs` reads the file, and says what is in it.

use std::error::Error;

use fastrand::Rng;
use serde_json::Map;
use siembra_core::{Board, Position, Rules, Side};

const HIDDEN: usize = 32;
const COUNTS: usize = 25;
const HIDDEN_SCALE: f32 = 256.0;
const OUTPUT_SCALE: f32 = 256.0;

const POSITIONS: u32 = 60_000_000;
const FIRST_RATE: f32 = 0.0006;

type Layer = [f32; HIDDEN];
type Outcome<T> = Result<T, Box<dyn Error>>;

struct Network {
    /// Both rows' pits, and the stores too in a game that they can end.
    inputs: usize,
    hidden: Vec<Layer>,
    output: Layer,
}

impl Network {
    fn new(inputs: usize, rng: &mut Rng) -> Self {
        let mut hidden = Vec::new();
        for _ in 0..inputs {
            // Near counts start alike, so that a rare one begins with a sensible guess.
            let slope: Layer = std::array::from_fn(|_| (rng.f32() - 0.5) / 8.0);
            for count in (0..).take(COUNTS).map(|count: u8| f32::from(count)) {
                hidden.push(slope.map(|slope| slope * (count - 3.0) + (rng.f32() - 0.4) / 5.0));
            }
        }
        let output = std::array::from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 });
        Self {
            inputs,
            hidden,
            output,
        }
    }

    fn rows(&self, board: &Board, mover: Side) -> impl Iterator<Item = usize> + use<> {
        let mut counts = [0; 14];
        counts[..6].copy_from_slice(&board.pits[mover]);
        counts[6..12].copy_from_slice(&board.pits[mover.other()]);
        counts[12..].copy_from_slice(&[board.stores[mover], board.stores[mover.other()]]);
        let row = |(input, count)| input * COUNTS + usize::from(count).min(COUNTS - 1);
        counts.into_iter().take(self.inputs).enumerate().map(row)
    }

    /// The hidden layer, and the guess at what the mover will add to their lead.
    fn guess(&self, board: &Board, mover: Side) -> (Layer, f32) {
        let mut sums = [0.0; HIDDEN];
        for row in self.rows(board, mover) {
            for (sum, weight) in sums.iter_mut().zip(&self.hidden[row]) {
                *sum += weight;
            }
        }
        let units = sums.map(|sum| sum.max(0.0));
        let weighed = units.iter().zip(&self.output).map(|(unit, by)| unit * by);
        (units, weighed.sum())
    }

    fn learn(&mut self, board: &Board, mover: Side, target: f32, rate: f32) {
        let (units, guess) = self.guess(board, mover);
        let step = rate * (target - guess).clamp(-6.0, 6.0);
        let is_active = |unit: usize| f32::from(u8::from(units[unit] > 0.0));
        let changes: Layer = std::array::from_fn(|at| 4.0 * step * self.output[at] * is_active(at));
        for row in self.rows(board, mover) {
            for (weight, change) in self.hidden[row].iter_mut().zip(&changes) {
                *weight += change;
            }
        }
        for (weight, unit) in self.output.iter_mut().zip(units) {
            *weight += step * unit / 16.0;
        }
    }

    /// What `mover` adds to their lead by going from `before` to `after`, and playing on.
    fn worth(&self, before: &Board, after: &Board, mover: Side) -> f32 {
        let lead = |of: &Board| f32::from(of.stores[mover]) - f32::from(of.stores[mover.other()]);
        let rest = match after.turn {
            None => 0.0,
            Some(side) if side == mover => self.guess(after, side).1,
            Some(side) => -self.guess(after, side).1,
        };
        lead(after) - lead(before) + rest
    }

    #[expect(clippy::cast_possible_truncation, reason = "the weights are small")]
    fn bytes(&self) -> Vec<u8> {
        let output = self.output.iter().map(|weight| weight * OUTPUT_SCALE);
        let hidden = self.hidden.iter().flatten();
        let weights = output.chain(hidden.map(|weight| weight * HIDDEN_SCALE));
        (weights.flat_map(|weight| (weight.round() as i16).to_le_bytes())).collect()
    }
}

/// Moves each position's guess towards what its best action is guessed to be worth.
fn train(network: &mut Network, starts: &[Position], rng: &mut Rng) -> Outcome<()> {
    let mut seen = 0;
    while seen < POSITIONS {
        let left = f32::from(u16::try_from(100 - seen / (POSITIONS / 100))?) / 100.0;
        let rate = FIRST_RATE * left * left.sqrt();
        // A search meets many careless moves, so the games have them too.
        let carelessness = rng.f32() * 0.5;
        let mut position = rng.choice(starts).ok_or("no start")?.clone();
        while let Some(mover) = position.board().turn {
            let (board, actions) = (*position.board(), position.actions());
            let mut best: Option<(f32, Position)> = None;
            for &action in &actions {
                let after = position.play(action)?.position;
                let worth = network.worth(&board, after.board(), mover);
                if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                    best = Some((worth, after));
                }
            }
            let (worth, after) = best.ok_or("no action")?;
            network.learn(&board, mover, worth, rate);
            position = match rng.choice(actions).filter(|_| rng.f32() < carelessness) {
                Some(action) => position.play(action)?.position,
                None => after,
            };
            seen += 1;
        }
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [game, file] = &args[..] else {
        return Err("usage: train kalah|oware FILE".into());
    };
    let (inputs, options): (_, Vec<_>) = match game.as_str() {
        "kalah" => {
            let with = |seeds: u8| Map::from_iter([("seeds".into(), seeds.into())]);
            (12, [4, 4, 4, 4, 4, 4, 5, 6].map(with).into())
        }
        "oware" => (14, vec![Map::new()]),
        _ => return Err("only kalah and oware have a trained evaluation".into()),
    };
    let start = |options| Rules::new(game, options).map(|rules| rules.start(Side::South));
    let starts = options.iter().map(start).collect::<Result<Vec<_>, _>>()?;
    let mut rng = Rng::with_seed(48);
    let mut network = Network::new(inputs, &mut rng);
    train(&mut network, &starts, &mut rng)?;
    Ok(std::fs::write(file, network.bytes())?)
}
