//! A room, as a pure state machine over a log.
//!
//! [`Room::decide`] turns a [`Command`] into an [`Event`] or a [`Refusal`], and changes nothing.
//! Once the event is stored, [`Room::apply`] folds it in. Loading a room is the same fold. The
//! decisions themselves are in `play`, `offers`, `seating` and `talk`.

mod clock;
mod command;
mod event;
mod game;
mod offers;
mod play;
mod seating;
mod seats;
mod talk;
#[cfg(test)]
mod tests;
mod text;

use std::mem::replace;

use serde::{Deserialize, Serialize};
use siembra_core::{Actions, Level, Side, Sides};

pub(crate) use self::clock::{Clock, TimeControl};
pub(crate) use self::command::{Command, Context, Intent, Refusal, Verdict};
pub(crate) use self::event::{Event, Founding};
pub(crate) use self::game::{Game, Ply, Tally};
use self::offers::Offers;
pub(crate) use self::offers::{Offer, OfferKind};
pub(crate) use self::seating::SeatRequest;
use self::seats::Seat;
pub(crate) use self::seats::{KeyId, Seats};
use self::talk::Chat;
pub(crate) use self::talk::{Line, Phrase, Words};
pub(crate) use self::text::{Name, Remark};

/// The side of whoever made the room.
pub(crate) const MAKER: Side = Side::South;

/// The computer's side in a [`Mode::Computer`] room.
pub(crate) const COMPUTER: Side = MAKER.other();

/// The versions after which a room takes only what it needs to finish its game.
const MAX_EVENTS: u64 = 20_000;

/// Who plays the maker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Whoever takes the free seat.
    #[default]
    Online,
    /// Someone at the same device: the maker's token holds both seats.
    Local,
    Computer,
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
    has_started: bool,
    mode: Mode,
    level: Option<Level>,
    time_control: Option<TimeControl>,

    seats: Sides<Seat>,
    seat_request: Option<SeatRequest>,
    /// How many there have been since the last move.
    seat_requests: u8,
    chat: Chat,

    earlier_games: Vec<Game>,
    earlier_tally: Tally,
    game: Game,
    clock: Option<Clock>,
    offers: Offers,
}

impl Room {
    /// The room at version 1.
    pub(crate) fn new(founding: Founding) -> Self {
        let mut seats = Sides::<Seat>::default();
        if founding.mode == Mode::Local {
            seats = Sides::from_fn(|_| Seat::taken(founding.maker, None));
        } else {
            seats[MAKER] = Seat::taken(founding.maker, founding.name);
        }
        Self {
            version: 1,
            turn_id: 0,
            has_started: false,
            mode: founding.mode,
            level: founding.level,
            time_control: founding.time_control,
            seats,
            seat_request: None,
            seat_requests: 0,
            chat: Chat::default(),
            earlier_games: Vec::new(),
            earlier_tally: Tally::default(),
            game: Game::new(founding.position),
            clock: founding.time_control.map(TimeControl::start),
            offers: Offers::default(),
        }
    }

    /// What `command` would change, if anything.
    pub(crate) fn decide(&self, command: Command, context: Context) -> Verdict {
        let Context {
            sender,
            now,
            connected,
        } = context;
        let seats = self.seats_of(sender);
        match command {
            _ if self.is_log_full() && command.is_repeatable() => Err(Refusal::LogFull),
            Command::Sit { token, name } => self.sit(token, name),
            Command::AskForSeat { side, token } => {
                self.ask_for_seat(SeatRequest { side, token }, connected)
            }
            Command::Admit { code, accept } => self.admit(seats, &code, accept, connected),
            Command::Revoke(key) => self.revoke(sender, key),
            Command::FreeSeat => self.free(sender),
            Command::Rename(name) => self.rename(seats, name),
            Command::Say(words) => self.say(seats, words),
            Command::Mute(muted) => self.mute(seats, muted),

            Command::Flag => self.flag(now),
            // The game is lost, even if the flag has not been stored yet.
            _ if self.flagged(now).is_some() => seats.any().and(Err(Refusal::NotPlaying)),
            Command::Move { turn_id, intent } => {
                self.play(self.mover(seats, turn_id)?, intent.try_into()?, now)
            }
            Command::ComputerMove { turn_id, action } => {
                self.play(self.mover(Seats::only(COMPUTER), turn_id)?, action, now)
            }
            Command::Resign => self.resign(seats, now),
            Command::Offer(kind) => self.offer(seats, kind, now),
            Command::Answer { kind, accept } => self.answer(seats, kind, accept, now),
        }
    }

    /// Folds in a stored event. It runs no rules and cannot fail.
    pub(crate) fn apply(&mut self, event: Event) {
        self.version += 1;
        self.has_started |= event.starts_room();
        match event {
            Event::Seated { side, token, name } => self.seats[side] = Seat::taken(token, name),
            Event::SeatAsked(request) => {
                self.seat_request = Some(request);
                self.seat_requests = self.seat_requests.saturating_add(1);
            }
            Event::SeatGranted(SeatRequest { side, token }) => {
                self.seats[side].add(KeyId(self.version), token);
                self.seat_request = None;
            }
            Event::SeatRefused => self.seat_request = None,
            Event::Revoked { side, key } => self.seats[side].revoke(key),
            Event::Freed { side } => {
                // Whoever sits next gets nothing that the last holder said, offered or approved.
                self.seats[side] = Seat::default();
                self.seats[side.other()].keep_only_the_first_key();
                self.seat_request = None;
                self.chat = Chat::default();
                self.offers = Offers::default();
            }
            Event::Renamed { side, name } => self.seats[side].name = name,

            Event::Moved { ply, clock } => {
                self.seats[ply.side].has_played = true;
                self.seat_request
                    .take_if(|request| request.side == ply.side);
                self.seat_requests = 0;
                self.game.push(ply);
                self.board_changed(clock);
            }
            Event::Ended { ending, clock } => {
                self.turn_id += u64::from(ending.counted.is_some());
                self.game.end(ending);
                self.clock = clock;
                self.offers.lapse();
            }
            Event::Offered(offer) => self.offers.make(offer),
            Event::Declined(offer) => self.offers.decline(offer),
            Event::TookBack { plies, clock } => {
                self.game.truncate(plies);
                self.board_changed(clock);
            }
            Event::Rematched { position } => {
                self.earlier_tally = self.tally();
                self.earlier_games
                    .push(replace(&mut self.game, Game::new(position)));
                self.offers = Offers::default();
                self.board_changed(self.time_control.map(TimeControl::start));
            }

            Event::Said { side, words } => {
                let version = self.version;
                self.chat.push(Line {
                    version,
                    side,
                    words,
                });
            }
            Event::Muted { side, muted } => self.seats[side].muted = muted,
        }
    }

    fn board_changed(&mut self, clock: Option<Clock>) {
        self.turn_id += 1;
        self.clock = clock;
        self.offers.lapse();
    }
}

/// What can be read off a room.
impl Room {
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn turn_id(&self) -> u64 {
        self.turn_id
    }

    pub(crate) fn has_started(&self) -> bool {
        self.has_started
    }

    fn is_log_full(&self) -> bool {
        self.version >= MAX_EVENTS
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn level(&self) -> Option<Level> {
        self.level
    }

    pub(crate) fn clock(&self) -> Option<(TimeControl, Clock)> {
        self.time_control.zip(self.clock)
    }

    pub(crate) fn pending_offer(&self) -> Option<Offer> {
        self.offers.pending
    }

    pub(crate) fn seat_request(&self) -> Option<SeatRequest> {
        self.seat_request
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The present game's number, from 1.
    pub(crate) fn game_number(&self) -> usize {
        self.earlier_games.len() + 1
    }

    pub(crate) fn game_numbered(&self, number: usize) -> Option<&Game> {
        let mut games = self.earlier_games.iter().chain([&self.game]);
        games.nth(number.checked_sub(1)?)
    }

    pub(crate) fn tally(&self) -> Tally {
        self.earlier_tally.with(&self.game)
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

    /// The side to move, while a game is being played.
    fn to_move(&self) -> Option<Side> {
        let turn = self.game.position().board().turn;
        turn.filter(|_| self.status() == Status::Playing)
    }

    /// What the side to move may do now.
    pub(crate) fn actions(&self) -> Actions {
        self.to_move()
            .map_or_else(Actions::new, |_| self.game.position().actions())
    }

    /// The level at which the computer should now think, if it is to move.
    pub(crate) fn computer_to_move(&self) -> Option<Level> {
        self.level.filter(|_| self.to_move() == Some(COMPUTER))
    }
}
