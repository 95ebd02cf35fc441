//! A room, as a pure state machine over a log.
//!
//! [`Room::decide`] turns a [`Command`] into an [`Event`] or a [`Refusal`], and changes nothing.
//! Once the event is stored, [`Room::apply`] folds it in. Loading a room is the same fold.

mod command;
mod event;
mod game;
mod seats;

use serde::{Deserialize, Serialize};
use siembra_core::{Action, Actions, Pit, Side, Sides};

pub(crate) use self::command::{Command, Decision, Refusal};
pub(crate) use self::event::{Event, Founding};
pub(crate) use self::game::{Game, Outcome, Ply};
use self::seats::Seat;
pub(crate) use self::seats::Seats;
use crate::ids::TokenHash;

/// Who plays in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// The maker is south, and whoever takes the free seat is north.
    #[default]
    Online,
    /// The maker's token holds both seats.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Waiting,
    Playing,
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    version: u64,
    turn_id: u64,
    mode: Mode,
    seats: Sides<Seat>,
    game: Game,
}

impl Room {
    /// The room at version 1.
    pub(crate) fn new(founding: Founding) -> Self {
        let mut seats = Sides::<Seat>::default();
        seats.south.grant(founding.maker);
        if founding.mode == Mode::Local {
            seats.north.grant(founding.maker);
        }
        Self {
            version: 1,
            turn_id: 0,
            mode: founding.mode,
            seats,
            game: Game::new(founding.position),
        }
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn turn_id(&self) -> u64 {
        self.turn_id
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn status(&self) -> Status {
        if self.game.outcome().is_some() {
            Status::Finished
        } else if self.free_seat().is_some() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    /// What the side to move may do now.
    pub(crate) fn actions(&self) -> Actions {
        match self.status() {
            Status::Playing => self.game.position().actions(),
            Status::Waiting | Status::Finished => Actions::new(),
        }
    }

    pub(crate) fn seats_of(&self, token: TokenHash) -> Seats {
        Seats::from_fn(|side| self.seats[side].is_held_by(token))
    }

    fn free_seat(&self) -> Option<Side> {
        let is_free = |&side: &Side| self.seats[side].is_free();
        Side::BOTH.into_iter().find(is_free)
    }

    /// What `command` would change, if anything.
    pub(crate) fn decide(
        &self,
        sender: Option<TokenHash>,
        command: &Command,
    ) -> Result<Option<Decision>, Refusal> {
        let seats = sender.map_or(Seats::NONE, |token| self.seats_of(token));
        match *command {
            Command::Sit { token } => self.sit(token),
            Command::Move { turn_id, pit } => self.play(seats, turn_id, pit).map(Some),
        }
    }

    fn sit(&self, token: TokenHash) -> Result<Option<Decision>, Refusal> {
        // A retry after a lost answer.
        if self.seats_of(token) != Seats::NONE {
            return Ok(None);
        }
        let side = self.free_seat().ok_or(Refusal::RoomFull)?;
        Ok(Some(Event::Seated { side, token }.into()))
    }

    fn play(&self, seats: Seats, turn_id: u64, pit: i64) -> Result<Decision, Refusal> {
        if seats == Seats::NONE {
            return Err(Refusal::NotSeated);
        }
        let position = self.game.position();
        let (Status::Playing, Some(side)) = (self.status(), position.board().turn) else {
            return Err(Refusal::NotPlaying);
        };
        if turn_id != self.turn_id {
            let present = self.turn_id;
            return Err(Refusal::StaleTurn { turn_id, present });
        }
        if !seats.holds(side) {
            return Err(Refusal::NotYourTurn(side));
        }
        let action = Action::Sow(Pit::try_from(pit)?);
        let played = position.play(action)?;
        Ok(Decision {
            event: Event::Moved(Ply {
                side,
                action,
                position: played.position,
            }),
            steps: played.steps,
        })
    }

    /// Folds in a stored event. It runs no rules and cannot fail.
    pub(crate) fn apply(&mut self, event: Event) {
        self.version += 1;
        match event {
            Event::Seated { side, token } => self.seats[side].grant(token),
            Event::Moved(ply) => {
                self.turn_id += 1;
                self.game.push(ply);
            }
        }
    }
}
