//! What can be read off a room.

use siembra_core::{Actions, HeadStart, Side, Strength};

use super::{
    BoardChange, Clock, EndedOffer, Game, MAX_CHAT_BYTES, MAX_EVENTS, Mode, Offer, Room,
    SeatRequest, Status, Tally, TimeControl,
};
use crate::time::Timestamp;

impl Room {
    pub fn turn_id(&self) -> u64 {
        self.turn_id
    }

    /// Whether it has been used, or is a tournament's. Any other room expires sooner.
    pub fn is_kept_in_full(&self) -> bool {
        self.has_started || self.fixture.is_some()
    }

    pub(super) fn is_log_full(&self) -> bool {
        self.version >= MAX_EVENTS || self.chat_bytes >= MAX_CHAT_BYTES
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(crate) fn changed_options(&self) -> &[&'static str] {
        &self.changed_options
    }

    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    pub fn moved_at(&self) -> Timestamp {
        self.moved_at
    }

    pub fn maker(&self) -> Side {
        self.maker
    }

    /// The side that the computer plays, if it plays.
    pub fn computer(&self) -> Option<Side> {
        self.strength.map(|_| self.maker.other())
    }

    pub fn strength(&self) -> Option<Strength> {
        self.strength
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Whether its clock gives days for each turn.
    pub fn has_days(&self) -> bool {
        self.time_control.and_then(TimeControl::days).is_some()
    }

    pub(crate) fn head_start(&self) -> Option<HeadStart> {
        self.head_start
    }

    /// As it was last stored.
    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    pub fn pending_offer(&self) -> Option<Offer> {
        self.offers.pending
    }

    pub(crate) fn last_offer(&self) -> Option<EndedOffer> {
        self.offers.last
    }

    pub(crate) fn board_change(&self) -> Option<BoardChange> {
        self.board_change
    }

    pub fn seat_request(&self) -> Option<SeatRequest> {
        self.seat_request
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The present game's number, from 1.
    pub fn game_number(&self) -> usize {
        self.earlier_games.len() + 1
    }

    pub(crate) fn game_numbered(&self, number: usize) -> Option<&Game> {
        let mut games = self.earlier_games.iter().chain([&self.game]);
        games.nth(number.checked_sub(1)?)
    }

    pub(crate) fn tally(&self) -> Tally {
        self.earlier_tally.with(&self.game)
    }

    pub fn status(&self) -> Status {
        if self.game.outcome().is_some() {
            Status::Finished
        } else if self.free_seat().is_some() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    /// The side to move, while a game is being played.
    pub(super) fn to_move(&self) -> Option<Side> {
        let turn = self.game.position().board().turn;
        turn.filter(|_| self.status() == Status::Playing)
    }

    /// What the side to move may do now.
    pub fn actions(&self) -> Actions {
        self.to_move()
            .map_or_else(Actions::new, |_| self.game.position().actions())
    }

    /// The step at which the computer should now think, if it is to move.
    pub fn computer_to_move(&self) -> Option<Strength> {
        self.strength.filter(|_| self.to_move() == self.computer())
    }
}
