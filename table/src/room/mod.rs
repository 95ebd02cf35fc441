//! A room, as a pure state machine over a log.
//!
//! [`Room::decide`] turns a [`Command`] into an [`Event`] or a [`Refusal`], and changes nothing.
//! Once the event is stored, [`Room::apply`] folds it in. Loading a room is the same fold. The
//! decisions themselves are in `play`, `offers`, `seating`, `talk` and `terms`.

mod calls;
mod clock;
mod command;
mod event;
mod fixture;
mod game;
mod key_uses;
mod offers;
mod pace;
mod play;
mod queries;
mod recent;
mod seating;
mod seats;
mod talk;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod waking;

use std::mem::replace;

use serde::{Deserialize, Serialize};
use siembra_core::{HeadStart, Level, Position, Side, Sides, Strength};

pub use self::calls::Call;
use self::clock::Now;
pub use self::clock::{Clock, TimeControl};
pub use self::command::{Command, Context, Decision, Refusal, allow};
pub use self::event::{Event, Founding};
use self::fixture::Attendance;
pub use self::fixture::{Fixture, Lineup, Ruling};
pub use self::game::{BoardChange, Game, Move, Movement, Ply, Tally};
pub use self::key_uses::{KeyUse, KeyUseCount};
use self::offers::Offers;
pub use self::offers::{EndedOffer, Offer, OfferKind};
pub use self::recent::Happening;
use self::recent::Recent;
pub use self::seating::SeatRequest;
use self::seats::Seat;
pub use self::seats::{KeyId, Seats};
use self::talk::Chat;
pub use self::talk::{ChatLine, Phrase, Words};
pub use self::terms::{First, RulesChange, Setting, Terms, TermsChange};
pub use self::text::{ChatText, Name};
use crate::time::{Timestamp, Uptime};
use crate::{LogKind, Machine};

/// The versions after which a room takes only what it needs to finish its game.
const MAX_EVENTS: u64 = 20_000;

/// Likewise, the bytes of chat. A log is loaded whole, and one line can be as long as forty moves.
const MAX_CHAT_BYTES: usize = 2 << 20;

/// Who plays the maker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Whoever takes the free seat.
    #[default]
    Online,
    /// Someone at the same device: the maker's token holds both seats.
    Local,
    Computer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Playing,
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    version: u64,
    turn_id: u64,
    has_started: bool,
    mode: Mode,
    /// The side of whoever made the room.
    maker: Side,
    strength: Option<Strength>,
    time_control: Option<TimeControl>,
    head_start: Option<HeadStart>,
    /// Worked out once for each game, because every update has them.
    changed_options: Box<[&'static str]>,
    language: Option<Box<str>>,
    fixture: Option<Box<Fixture>>,
    attendance: Attendance,

    seats: Sides<Seat>,
    seat_request: Option<SeatRequest>,
    /// When the requests so far will no longer count against the next.
    requests_paid_at: Timestamp,
    chat: Chat,
    /// Of all the lines in the log, remembered or not.
    chat_bytes: usize,

    earlier_games: Vec<Game>,
    earlier_tally: Tally,
    game: Game,
    board_change: Option<BoardChange>,
    clock: Option<Clock>,
    /// Whether both sides have moved in this game, even if that was taken back. Clocks of minutes run from then.
    is_timed: bool,
    offers: Offers,

    moved_at: Timestamp,
    recent: Recent,
    calls: Sides<Option<Call>>,
    /// The call that the last offer took the place of. It stands again if that is withdrawn.
    call_before_offer: Option<Call>,
}

impl Machine for Room {
    const KIND: LogKind = LogKind::Room;

    type Founding = Founding;
    type Event = Event;
    type News = Movement;

    fn new(founding: Founding, at: Timestamp) -> Self {
        let maker = founding.side.unwrap_or(Side::South);
        let mut seats = Sides::<Seat>::default();
        let (mut clock, mut calls) = (
            founding.time_control.map(TimeControl::start),
            Sides::default(),
        );
        if let Some(fixture) = &founding.fixture {
            seats = fixture.players.seats();
            clock = founding.time_control.map(|control| fixture.clock(control));
            calls = Call::to_both_boards(at);
        } else if founding.mode == Mode::Local {
            let mut names = founding.names.unwrap_or_default();
            seats = Sides::from_fn(|side| Seat::taken(founding.maker, names[side].take()));
        } else {
            seats[maker] = Seat::taken(founding.maker, founding.name);
        }
        Self {
            version: 1,
            turn_id: 0,
            has_started: false,
            mode: founding.mode,
            maker,
            strength: founding.strength.or(founding.level.map(Level::strength)),
            time_control: founding.time_control,
            head_start: founding.head_start,
            changed_options: founding.position.rules().changed_options().into(),
            language: founding.language,
            seats,
            seat_request: None,
            requests_paid_at: Timestamp::default(),
            chat: Chat::default(),
            chat_bytes: 0,
            earlier_games: Vec::new(),
            earlier_tally: Tally::default(),
            game: Game::new(founding.position, founding.head_start, founding.given, at),
            board_change: None,
            clock,
            is_timed: founding.fixture.is_some(),
            fixture: founding.fixture,
            attendance: Attendance::default(),
            offers: Offers::default(),
            moved_at: at,
            recent: Recent::default(),
            calls,
            call_before_offer: None,
        }
    }

    fn apply(&mut self, event: Event, at: Timestamp) {
        let event = self.count_key_use(event);
        self.version += 1;
        self.has_started = self.has_started_with(&event);
        let is_correction = matches!(event, Event::Ended { .. }) && self.game.outcome().is_some();
        if !is_correction {
            self.follow_calls(&event, at);
            self.follow_recent(&event, at);
        }
        self.offers.follow(&event, self.version);
        match event {
            Event::Seated {
                side,
                token,
                name,
                clock,
            } => {
                self.seats[side] = Seat::taken(token, name);
                self.clock = clock.or(self.clock);
            }
            Event::SeatAsked(request) => {
                self.seat_request = Some(request);
                self.count_request(at);
            }
            Event::SeatGranted(SeatRequest { side, token, .. }) => {
                self.seats[side].add(KeyId(self.version), token);
                self.seat_request = None;
            }
            Event::SeatRefused => self.seat_request = None,
            Event::Revoked { side, key } => self.seats[side].revoke(key),
            Event::Freed { side } => {
                // Whoever sits next gets nothing that the last holder played, said or approved.
                self.seats[side] = Seat::default();
                self.seats[side.other()].keep_only_the_first_key();
                self.seat_request = None;
                self.seats[side.other()].muted = false;
                self.chat = Chat::default();
                self.clock = self.time_control.map(TimeControl::start);
                self.earlier_games.clear();
                self.earlier_tally = Tally::default();
            }
            Event::Renamed { side, name } => self.seats[side].name = name,
            Event::Reseated(players) => self.follow_lineup(players),
            Event::NorthCame => self.attendance.has_north_come = true,
            Event::Paused { is_paused, clock } => {
                (self.attendance.is_paused, self.clock) = (is_paused, clock);
            }

            Event::Moved { ply, clock } => {
                self.seats[ply.side].has_played = true;
                self.seat_request
                    .take_if(|request| request.side == ply.side);
                self.is_timed |= self.game.has_moved(ply.side.other());
                self.game.push(ply);
                self.board_changed(BoardChange::Move, clock);
            }
            Event::Ended { ending, clock } => {
                if ending.counted.is_some() {
                    self.board_changed(BoardChange::Count, clock);
                }
                self.game.end(ending);
                self.clock = clock;
            }
            Event::Warned { clock } => self.clock = Some(clock),
            Event::Offered(_)
            | Event::OfferedTerms { .. }
            | Event::Declined(_)
            | Event::Withdrew(_)
            | Event::ByAddedKey { .. } => {}
            Event::TookBack { plies, clock } => {
                self.game.truncate(plies);
                self.board_changed(BoardChange::Takeback, clock);
            }
            Event::Rematched {
                position,
                terms,
                clock,
            } => {
                self.begin_rematch(position, terms, at);
                self.clock = clock.or(self.clock);
            }

            Event::Said { side, words } => {
                if let Words::Text(text) = &words {
                    self.chat_bytes += text.bytes();
                }
                let version = self.version;
                self.chat.push(ChatLine {
                    version,
                    side,
                    words,
                });
            }
            Event::Muted { side, muted } => self.seats[side].muted = muted,
        }
    }

    fn version(&self) -> u64 {
        self.version
    }

    fn news(&self, event: &Event) -> Movement {
        let position = self.game.position();
        match event {
            Event::Moved { ply, .. } => ply.movement(position),
            Event::Ended { ending, .. } if ending.counted.is_some() => position.count().into(),
            Event::ByAddedKey { event, .. } => self.news(event),
            _ => Movement::default(),
        }
    }

    fn has_started_with(&self, event: &Event) -> bool {
        self.has_started || !matches!(event, Event::Renamed { .. })
    }

    fn wake_at(&self) -> Option<Uptime> {
        self.wake_for(self.clock, self.game.outcome().is_some())
    }

    fn wake_at_with(&self, event: &Event) -> Option<Uptime> {
        self.wake_after(event)
    }
}

impl Room {
    /// What `command` would change, if anything.
    pub fn decide(&self, command: Command, context: Context) -> Decision {
        let key_use = command.key_use();
        let event = self.event_for(command, context)?;
        Ok(event.map(|event| self.attribute(event, context.sender, key_use)))
    }

    fn event_for(&self, command: Command, context: Context) -> Decision {
        let Context {
            sender, connected, ..
        } = context;
        let now = Now {
            uptime: context.now,
            clock: context.clock.or(self.clock),
        };
        let seats = self.seats_of(sender);
        match command {
            _ if self.is_log_full() && command.is_repeatable() => Err(Refusal::LogFull),
            Command::AskForSeat(_) | Command::Rename { .. } if self.fixture.is_some() => Err(
                Refusal::NotAllowed("in a tournament only the organiser can do that"),
            ),
            Command::Reseat(players) => Ok(self.reseat(players)),
            Command::Sit { token, name } => self.sit(token, name, now),
            Command::AskForSeat(request) => self.ask_for_seat(request, context),
            Command::Withdraw(token) => Ok(self.end_request(|request| request.token == token)),
            Command::DropRequest => Ok(self.end_request(|request| connected[request.side])),
            Command::Admit { code, accept } => self.admit(seats, &code, accept, connected),
            Command::Revoke(key) => self.revoke(sender, key),
            Command::FreeSeat => self.free(sender),
            Command::Rename { side, name } => self.rename(seats, side, name),
            Command::Say(words) => self.say(seats, words),
            Command::Mute(muted) => self.mute(seats, muted),

            Command::Flag => Ok(self.flag(now, connected)),
            Command::Warn => Ok(self.warn(now)),
            Command::Arrive => Ok(self.awaits(seats).then_some(Event::NorthCame)),
            Command::Pause(is_paused) => self.pause(is_paused, now),
            Command::Rule(ruling) => self.rule(ruling, now),
            // The game is lost, even if the flag has not been stored yet.
            _ if now.flagged().is_some() => seats.any().and(Err(Refusal::NotPlaying)),
            Command::Move { turn_id, action } => {
                self.play(self.mover(seats, turn_id)?, action?, now)
            }
            Command::ComputerMove { turn_id, action } => {
                let computer = Seats::only(self.maker.other());
                self.play(self.mover(computer, turn_id)?, action, now)
            }
            Command::Resign => self.resign(seats, now),
            Command::Offer(kind) => self.offer(seats.any()?, kind, None, now),
            Command::OfferRematch(change) => {
                let (by, terms) = (seats.any()?, self.changed_terms(*change)?);
                self.offer(by, OfferKind::Rematch, terms, now)
            }
            Command::WithdrawOffer => self.withdraw_offer(seats),
            Command::Answer {
                kind,
                accept,
                as_of,
            } => self.answer(seats, kind, accept, as_of, now),
        }
    }

    /// Returns the event itself, whoever brought it about.
    fn count_key_use(&mut self, event: Event) -> Event {
        let Event::ByAddedKey {
            side,
            key,
            key_use,
            event,
        } = event
        else {
            return event;
        };
        self.seats[side].key_uses.add(key, key_use);
        *event
    }

    fn begin_rematch(&mut self, position: Position, terms: Option<Box<Terms>>, at: Timestamp) {
        if let Some(terms) = terms {
            (self.time_control, self.head_start) = (terms.time_control, terms.head_start);
            self.changed_options = position.rules().changed_options().into();
        }
        self.earlier_tally = self.tally();
        self.is_timed = false;
        let game = Game::new(position, self.head_start, Vec::new(), at);
        self.earlier_games.push(replace(&mut self.game, game));
        let clock = self.time_control.map(TimeControl::start);
        self.board_changed(BoardChange::Rematch, clock);
    }

    fn board_changed(&mut self, change: BoardChange, clock: Option<Clock>) {
        self.turn_id += 1;
        self.board_change = Some(change);
        self.clock = clock;
    }
}
