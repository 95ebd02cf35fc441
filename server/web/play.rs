//! Plays moves on a board that belongs to no room, so that worked examples and records use the
//! real rules.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use serde::Deserialize;
use siembra_core::{Action, IllegalAction, Pit, Position, Record, Side};
use tokio::sync::Semaphore;

use super::App;
use super::extract::read_body;
use super::origin::ClientIp;
use super::setup::Setup;
use crate::error::{Error, Result};
use crate::protocol::{Move, Scene, Scenes, from_json};

/// Room for the longest record's moves as objects.
const MAX_BODY: usize = 2 * 1024 * 1024;

#[derive(Deserialize)]
struct Line {
    #[serde(flatten)]
    setup: Setup,
    moves: Vec<Given>,
    from: Option<usize>,
    count: Option<usize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a pit, or a move's side, pit and kind")]
pub(super) enum Given {
    Pit(i64),
    Move {
        side: Option<Side>,
        pit: Option<i64>,
        kind: Option<Kind>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Sow,
    Claim,
    Swap,
}

impl Given {
    fn action(self, mover: Side) -> Result<Action, String> {
        let (side, pit, kind) = match self {
            Self::Pit(pit) => (None, Some(pit), None),
            Self::Move { side, pit, kind } => (side, pit, kind),
        };
        if side == Some(mover.other()) {
            return Err(format!("it is {mover}'s turn"));
        }
        let pit = pit.map(Pit::try_from).transpose();
        match (kind, pit.map_err(|cause| cause.to_string())?) {
            (None | Some(Kind::Sow), Some(pit)) => Ok(Action::Sow(pit)),
            (Some(Kind::Claim), Some(pit)) => Ok(Action::Claim(pit)),
            (Some(Kind::Swap), None) => Ok(Action::Swap),
            (Some(Kind::Swap), Some(_)) => Err("a swap has no pit".into()),
            (_, None) => Err("the pit is missing".into()),
        }
    }

    /// Plays the move that stands at `index` in a request's `moves`.
    pub(super) fn play_at(self, index: usize, position: &mut Position) -> Result<Scene> {
        let illegal = |cause| Error::BadRequest(format!("moves[{index}]: {cause}"));
        self.play(position).map_err(illegal)
    }

    fn play(self, position: &mut Position) -> Result<Scene, String> {
        let mover = position.board().turn;
        let mover = mover.ok_or_else(|| IllegalAction::GameOver.to_string())?;
        let action = self.action(mover)?;
        let played = position.play(action).map_err(|cause| cause.to_string())?;
        *position = played.position;
        Ok(Scene {
            cause: Move::new(mover, action),
            steps: played.steps,
            board: *position.board(),
        })
    }
}

pub(super) async fn play(
    State(app): State<Arc<App>>,
    ClientIp(ip): ClientIp,
    request: Request,
) -> Result<Json<Scenes>> {
    app.limits.admit_analysis(ip)?;
    let bytes = read_body(request, MAX_BODY).await?;
    off_thread(move || scenes(&from_json(&bytes).map_err(Error::BadRequest)?).map(Json)).await
}

/// Every move is checked, so that a wrong line is refused whichever stretch is asked for.
fn scenes(line: &Line) -> Result<Scenes> {
    let total = line.moves.len();
    if total > Record::MAX_MOVES {
        let why = format!("give at most {} moves", Record::MAX_MOVES);
        return Err(Error::BadRequest(why));
    }
    let from = line.from.unwrap_or(0);
    let count = line.count.unwrap_or(Scenes::PAGE).min(Scenes::PAGE);
    let mut position = line.setup.position(Side::South)?;
    let mut board = *position.board();
    let mut plies = Vec::new();
    for (index, given) in line.moves.iter().enumerate() {
        let scene = given.play_at(index, &mut position)?;
        if index < from {
            board = scene.board;
        } else if plies.len() < count {
            plies.push(scene);
        }
    }
    Ok(Scenes {
        total,
        board,
        plies,
    })
}

/// Playing a long match through would hold up every socket that shares the thread.
pub(super) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    static THREADS: Semaphore = Semaphore::const_new(2);
    let turn = THREADS.acquire().await;
    let done = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work()
    })
    .await;
    done.map_err(|_| Error::Stopping)?
}
