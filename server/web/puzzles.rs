//! The puzzles. Nothing is stored: a try sends all of its moves each time.

use std::sync::Arc;

use axum::Json;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use serde::{Deserialize, Serialize};
use siembra_core::{Action, Aim, Board, GAMES, Pit, Position, Puzzle, Standing};
use time::{Date, Month};

use super::App;
use super::extract::{Body, Params};
use super::setup::{RequestedMove, play_all};
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::protocol::{NamedRules, PlayedMove};
use crate::room::{Move, Movement, Refusal};

const PAGE: usize = 100;

/// A day's puzzle is one of the first game's first so many, which are not the hardest. The stride
/// shares no factor with that, so none comes again until all have.
const DAILY: i32 = 280;
const DAILY_STRIDE: i32 = 109;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ListedPuzzle {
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

/// The puzzle that the path's `{id}` names, by its id or by a date.
pub(super) struct NamedPuzzle {
    pub(super) puzzle: Puzzle,
    index: usize,
}

impl NamedPuzzle {
    fn find(id: &str) -> Option<Self> {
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

    pub(super) fn game(&self) -> &'static str {
        self.puzzle.position.rules().game().name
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

impl<S: Send + Sync> FromRequestParts<S> for NamedPuzzle {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let id = Path::<String>::from_request_parts(parts, state).await.ok();
        id.and_then(|id| Self::find(&id)).ok_or(Error::NoSuchPuzzle)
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PuzzleQuery {
    /// By default it is `kalah`.
    game: Option<String>,
    /// The first puzzle, from 0.
    #[serde(default)]
    from: usize,
    /// At most 100.
    count: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PuzzleList {
    total: usize,
    /// The easiest tier first.
    puzzles: Vec<ListedPuzzle>,
}

pub(super) async fn list(Params(query): Params<PuzzleQuery>) -> Result<Json<PuzzleList>> {
    let game = query.game.as_deref().unwrap_or(GAMES[0].name);
    Puzzle::rules(game)?;
    let total = Puzzle::count(game);
    let page = Puzzle::list(game, query.from).take(query.count.unwrap_or(PAGE).min(PAGE));
    let listed = |(puzzle, index)| NamedPuzzle { puzzle, index }.listed(total);
    let puzzles = page.zip(query.from..total).map(listed).collect();
    Ok(Json(PuzzleList { total, puzzles }))
}

pub(super) async fn one(named: NamedPuzzle) -> Json<ListedPuzzle> {
    Json(named.listed(Puzzle::count(named.game())))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Attempt {
    /// Both sides' moves from the puzzle's start, ending with the one to judge.
    moves: Vec<RequestedMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PuzzleAnswer {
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

pub(super) async fn judge(
    State(app): State<Arc<App>>,
    address: Address,
    NamedPuzzle { puzzle, .. }: NamedPuzzle,
    Body(Attempt { moves }): Body<Attempt>,
) -> Result<Json<PuzzleAnswer>> {
    let mut played = play_all(address, &puzzle.position, moves).await?;
    let actions = played.iter().map(|ply| ply.action).collect();
    let last = played.pop().map(|ply| ply.action);
    let mut position = (played.pop()).map_or_else(|| puzzle.position.clone(), |ply| ply.position);
    let verdict = app.computer.judge(address, puzzle, actions).await?;
    let mut plies = Vec::new();
    for action in last.into_iter().chain(verdict.answer) {
        let cause = (position.board().turn).map(|side| Move::new(side, action));
        let played = position.play(action).map_err(Refusal::from)?;
        position = played.position.clone();
        let mut movement = Movement::from(played);
        movement.cause = cause;
        plies.push(PlayedMove {
            movement,
            board: *position.board(),
            actions: None,
        });
    }
    let (legal, mut sequel) = (legal(&position), Vec::new());
    for action in verdict.sequel {
        sequel.extend((position.board().turn).map(|side| Move::new(side, action)));
        position = position.play(action).map_err(Refusal::from)?.position;
    }
    Ok(Json(PuzzleAnswer {
        standing: verdict.standing,
        plies,
        sequel,
        reach: verdict.reach,
        legal,
        hint: verdict.hint.and_then(Action::pit),
        turns_left: verdict.turns_left,
    }))
}
