//! The puzzles. Nothing is stored: a try sends all of its moves each time.

use serde::{Deserialize, Serialize};
use siembra_core::{
    Action, Aim, AttemptError, Board, Engine, GAMES, Pit, Position, Puzzle, Standing,
};
use time::{Date, Month};

use super::setup::{RequestedMove, play_all};
use crate::protocol::{NamedRules, PlayedMove};
use crate::room::{Move, Movement, Refusal};
use crate::{Error, Result};

const PAGE: usize = 100;

/// A puzzle is small, and to clear the tables of a larger engine would be most of the work.
const ENGINE_MEMORY: usize = 1 << 20;

/// A day's puzzle is one of the first game's first so many, which are not the hardest. The stride
/// shares no factor with that, so none comes again until all have.
const DAILY: i32 = 280;
const DAILY_STRIDE: i32 = 109;

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ListedPuzzle {
    /// The game, and the puzzle's number in it.
    id: String,
    /// From 1.
    number: usize,
    /// How many the game has.
    of: usize,
    /// From 1, the easiest, to 3.
    tier: u8,
    #[serde(flatten)]
    rules: NamedRules,
    /// South is to move.
    position: Board,
    legal: Vec<Pit>,
    /// The one first move that meets the aim.
    best: Pit,
    #[serde(flatten)]
    aim: Aim,
}

/// The puzzle that a request names, by its id or by a date.
pub struct NamedPuzzle {
    puzzle: Puzzle,
    index: usize,
}

impl NamedPuzzle {
    pub fn find(id: &str) -> Result<Self> {
        Self::look_up(id).ok_or(Error::NoSuchPuzzle)
    }

    fn look_up(id: &str) -> Option<Self> {
        let (game, index) = match id.splitn(4, '-').collect::<Vec<_>>()[..] {
            [game, number] => (game, number.parse::<usize>().ok()?.checked_sub(1)?),
            [year, month, day] => {
                let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
                let date = Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?);
                let index = date.ok()?.to_julian_day().rem_euclid(DAILY) * DAILY_STRIDE % DAILY;
                (GAMES[0].name, index.try_into().ok()?)
            }
            _ => return None,
        };
        let puzzle = Puzzle::list(game, index).next()?;
        Some(Self { puzzle, index })
    }

    pub fn game(&self) -> &'static str {
        self.puzzle.position.rules().game().name
    }

    pub fn describe(&self) -> ListedPuzzle {
        self.listed(Puzzle::count(self.game()))
    }

    fn listed(&self, of: usize) -> ListedPuzzle {
        let (puzzle, number) = (&self.puzzle, self.index + 1);
        ListedPuzzle {
            id: format!("{}-{number}", self.game()),
            number,
            of,
            tier: puzzle.tier,
            rules: puzzle.position.rules().into(),
            position: *puzzle.position.board(),
            legal: legal(&puzzle.position),
            best: puzzle.best,
            aim: puzzle.aim,
        }
    }
}

fn legal(position: &Position) -> Vec<Pit> {
    position
        .actions()
        .iter()
        .filter_map(|action| action.pit())
        .collect()
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PuzzleQuery {
    /// By default it is `kalah`.
    game: Option<String>,
    /// The first puzzle, from 0.
    #[serde(default)]
    from: usize,
    /// At most 100.
    count: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PuzzleList {
    total: usize,
    /// The easiest tier first.
    puzzles: Vec<ListedPuzzle>,
}

impl PuzzleQuery {
    pub fn list(&self) -> Result<PuzzleList> {
        let game = self.game.as_deref().unwrap_or(GAMES[0].name);
        Puzzle::rules(game)?;
        let total = Puzzle::count(game);
        let page = Puzzle::list(game, self.from).take(self.count.unwrap_or(PAGE).min(PAGE));
        let listed = |(puzzle, index)| NamedPuzzle { puzzle, index }.listed(total);
        let puzzles = page.zip(self.from..total).map(listed).collect();
        Ok(PuzzleList { total, puzzles })
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Attempt {
    /// Both sides' moves from the puzzle's start, ending with the one to judge.
    moves: Vec<RequestedMove>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PuzzleAnswer {
    standing: Standing,
    /// The last of the moves, and then the best defence. After a wrong move that is its refutation.
    plies: Vec<PlayedMove>,
    /// After a wrong move, how best play by both goes on from `plies`.
    sequel: Vec<Move>,
    /// The best that can now be had: the final lead, or the seeds banked.
    reach: i16,
    /// What may be sown after `plies`, and one of those that is right.
    legal: Vec<Pit>,
    hint: Option<Pit>,
    /// Null unless the aim limits them.
    turns_left: Option<u8>,
}

impl Attempt {
    /// `None` if it was told to stop before it knew.
    pub fn judge(
        &self,
        NamedPuzzle { puzzle, .. }: NamedPuzzle,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<PuzzleAnswer>> {
        let mut played = play_all(&puzzle.position, &self.moves)?;
        let actions: Vec<_> = played.iter().map(|ply| ply.action).collect();
        let verdict = match puzzle.judge(&mut Engine::new(ENGINE_MEMORY), &actions, |_| stop()) {
            Err(AttemptError::Stopped) => return Ok(None),
            verdict => verdict.map_err(|error| Error::BadRequest(error.to_string()))?,
        };
        let last = played.pop().map(|ply| ply.action);
        let mut position = played.pop().map_or(puzzle.position, |ply| ply.position);
        let mut plies = Vec::new();
        for action in last.into_iter().chain(verdict.answer) {
            let side = position.board().turn.ok_or(Refusal::NotPlaying)?;
            let played = position.play(action).map_err(Refusal::from)?;
            let before = std::mem::replace(&mut position, played.position.clone());
            let movement = Movement::of(&before, side, action, played);
            plies.push(PlayedMove::new(movement, &position));
        }
        let (legal, mut sequel) = (legal(&position), Vec::new());
        for action in verdict.sequel {
            sequel.extend((position.board().turn).map(|side| Move::new(side, action)));
            position = position.play(action).map_err(Refusal::from)?.position;
        }
        Ok(Some(PuzzleAnswer {
            standing: verdict.standing,
            plies,
            sequel,
            reach: verdict.reach,
            legal,
            hint: verdict.hint.and_then(Action::pit),
            turns_left: verdict.turns_left,
        }))
    }
}
