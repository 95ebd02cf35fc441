//! The puzzles that ship with the library. `examples/puzzles.rs` makes them.

mod attempt;

use serde::{Deserialize, Serialize};
use serde_json::Map;

pub use self::attempt::{AttemptError, Standing, Verdict};
use crate::small::{map_of, read_shipped};
use crate::{Board, Pit, Position, Rules, RulesError};

/// A line for each puzzle: its game, a tab, and JSON. Links name a puzzle by its place among its
/// game's, so new ones go last.
const PUZZLES: &str = include_str!("../../data/puzzles.tsv");

/// What the solver must do, against any defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "aim", rename_all = "snake_case")]
pub enum Aim {
    /// Win the game.
    Win {
        /// The final lead under perfect play.
        margin: i16,
    },
    /// Add so many seeds to their store by the end of so many turns of theirs.
    Bank {
        /// The most that can be had.
        seeds: u8,
        /// An extra move belongs to the turn that earned it.
        turns: u8,
    },
}

/// A position, with south to move, in which just one move meets the aim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Where it begins.
    pub position: Position,
    /// The one right first move.
    pub best: Pit,
    /// What it asks for.
    pub aim: Aim,
    /// From 1, the easiest, to 3.
    pub tier: u8,
}

#[derive(Serialize, Deserialize)]
struct Line {
    tier: u8,
    position: Board,
    best: Pit,
    #[serde(flatten)]
    aim: Aim,
}

impl Puzzle {
    /// The rules of a game's puzzles: its defaults, for one round if it has rounds.
    pub fn rules(game: &str) -> Result<Rules, RulesError> {
        let defaults = Rules::new(game, &Map::new())?;
        let rounds = (defaults.game().options.iter()).filter(|option| option.name == "rounds");
        let options = rounds.map(|option| (option.name.to_owned(), 1.into()));
        Rules::new(game, &map_of(options))
    }

    /// How many puzzles a game has.
    pub fn count(game: &str) -> usize {
        lines(game).count()
    }

    /// A game's puzzles from the index `from` on, the easiest tier first.
    ///
    /// ```
    /// let first = siembra_core::Puzzle::list("kalah", 0).next();
    /// assert_eq!(first.map(|puzzle| puzzle.tier), Some(1));
    /// ```
    pub fn list(game: &str, from: usize) -> impl Iterator<Item = Self> {
        let rules = Self::rules(game).ok();
        lines(game).skip(from).map_while(move |text| {
            let line: Line = read_shipped(text).ok()?;
            Some(Self {
                position: rules?.set_up(line.position).ok()?,
                best: line.best,
                aim: line.aim,
                tier: line.tier,
            })
        })
    }

    /// The puzzle as the shipped file has it.
    pub fn to_line(&self) -> serde_json::Result<String> {
        let json = serde_json::to_string(&Line {
            tier: self.tier,
            position: *self.position.board(),
            best: self.best,
            aim: self.aim,
        })?;
        Ok(format!("{}\t{json}", self.position.rules().game().name))
    }
}

fn lines(game: &str) -> impl Iterator<Item = &'static str> {
    (PUZZLES.lines()).filter_map(move |line| line.strip_prefix(game)?.strip_prefix('\t'))
}
