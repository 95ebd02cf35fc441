//! A room, as a pure state machine over a log.
//!
//! [`Room::decide`] turns a [`Command`] into an [`Event`] or a [`Refusal`], and changes nothing.
//! Once the event is stored, [`Room::apply`] folds it in. Loading a room is the same fold.

mod command;
mod event;
mod game;
mod seats;
mod text;

use serde::{Deserialize, Serialize};
use siembra_core::{Action, Actions, Level, Pit, Side, Sides};

pub(crate) use self::command::{Command, Decision, Refusal};
pub(crate) use self::event::{Event, Founding};
pub(crate) use self::game::{Game, Outcome, Ply};
use self::seats::Seat;
pub(crate) use self::seats::Seats;
pub(crate) use self::text::Name;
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
    /// The maker is south, and the computer is north.
    Computer,
}

/// The computer's side in a [`Mode::Computer`] room.
pub(crate) const COMPUTER: Side = Side::North;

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
    level: Option<Level>,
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
        } else {
            seats.south.name = founding.name;
        }
        Self {
            version: 1,
            turn_id: 0,
            mode: founding.mode,
            level: founding.level,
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

    pub(crate) fn level(&self) -> Option<Level> {
        self.level
    }

    /// The level at which the computer should now think, if it is to move.
    pub(crate) fn computer_to_move(&self) -> Option<Level> {
        self.level.filter(|_| self.to_move() == Some(COMPUTER))
    }

    /// The side to move, while a game is being played.
    fn to_move(&self) -> Option<Side> {
        let turn = self.game.position().board().turn;
        turn.filter(|_| self.status() == Status::Playing)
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

    pub(crate) fn names(&self) -> Sides<Option<&Name>> {
        Sides::from_fn(|side| self.seats[side].name.as_ref())
    }

    pub(crate) fn seats_of(&self, token: TokenHash) -> Seats {
        Seats::from_fn(|side| self.seats[side].is_held_by(token))
    }

    fn free_seat(&self) -> Option<Side> {
        let is_free = |&side: &Side| self.seats[side].is_free();
        let free = Side::BOTH.into_iter().find(is_free);
        free.filter(|_| self.mode == Mode::Online)
    }

    /// What `command` would change, if anything.
    pub(crate) fn decide(
        &self,
        sender: Option<TokenHash>,
        command: &Command,
    ) -> Result<Option<Decision>, Refusal> {
        let seats = sender.map_or(Seats::NONE, |token| self.seats_of(token));
        match *command {
            Command::Sit { token, ref name } => self.sit(token, name.clone()),
            Command::Rename(ref name) => self.rename(seats, name.clone()),
            Command::Move { turn_id, pit } => {
                let side = self.mover(seats, turn_id)?;
                self.play(side, Action::Sow(Pit::try_from(pit)?)).map(Some)
            }
            Command::ComputerMove { turn_id, action } => {
                let side = self.mover(Seats::only(COMPUTER), turn_id)?;
                self.play(side, action).map(Some)
            }
        }
    }

    fn sit(&self, token: TokenHash, name: Option<Name>) -> Result<Option<Decision>, Refusal> {
        // A retry after a lost answer.
        if self.seats_of(token) != Seats::NONE {
            return Ok(None);
        }
        let side = self.free_seat().ok_or(Refusal::RoomFull)?;
        Ok(Some(Event::Seated { side, token, name }.into()))
    }

    fn rename(&self, seats: Seats, name: Option<Name>) -> Result<Option<Decision>, Refusal> {
        if seats == Seats::NONE {
            return Err(Refusal::NotSeated);
        }
        let side = seats
            .single()
            .ok_or(Refusal::NotAllowed("a game on one device has no names"))?;
        let is_new = self.seats[side].name != name;
        Ok(is_new.then(|| Event::Renamed { side, name }.into()))
    }

    /// The side for which the holder of `seats` may answer `turn_id`.
    fn mover(&self, seats: Seats, turn_id: u64) -> Result<Side, Refusal> {
        if seats == Seats::NONE {
            return Err(Refusal::NotSeated);
        }
        let side = self.to_move().ok_or(Refusal::NotPlaying)?;
        if turn_id != self.turn_id {
            let present = self.turn_id;
            return Err(Refusal::StaleTurn { turn_id, present });
        }
        if !seats.holds(side) {
            return Err(Refusal::NotYourTurn(side));
        }
        Ok(side)
    }

    fn play(&self, side: Side, action: Action) -> Result<Decision, Refusal> {
        let played = self.game.position().play(action)?;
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
            Event::Seated { side, token, name } => {
                self.seats[side].grant(token);
                self.seats[side].name = name;
            }
            Event::Renamed { side, name } => self.seats[side].name = name,
            Event::Moved(ply) => {
                self.turn_id += 1;
                self.game.push(ply);
            }
        }
    }
}
