//! What can be asked of a tournament, and its decisions.

use super::{Change, Event, Game, Player, RoomNews, Tournament};
use crate::ids::TokenHash;
use crate::room::{Name, Refusal, allow};
use crate::time::Uptime;

pub(super) const MAX_PLAYERS: usize = 256;

/// In the season's table, where those who have left stay if they were ever paired.
const MAX_LISTED: usize = 1000;

/// Those who have left keep their numbers. This is far more than one address may join.
const MAX_JOINED: usize = 10_000;

/// New names, new links, corrections and the like.
const MAX_CHANGES: u32 = 5000;

pub(super) type Decision = Result<Option<Event>, Refusal>;

#[derive(Clone)]
pub enum Command {
    /// With the organiser's token as `by`, it works even while joining is closed.
    Join {
        token: TokenHash,
        name: Name,
        by: Option<TokenHash>,
    },
    /// The holder of this token has shown that they are here. If they were resting, that ends.
    Arrive {
        token: TokenHash,
    },
    Start {
        by: TokenHash,
        round: u16,
    },
    Change {
        by: TokenHash,
        change: Change,
    },
    /// What the rooms say of a round's games. No client can send this.
    Record {
        round: u16,
        rooms: Vec<(u16, RoomNews)>,
    },
    /// The rooms of earlier rounds have followed this version. No client can send this.
    Followed {
        as_of: u64,
    },
    /// Begins or ends the break between two rounds, if that is due. No client can send this.
    Advance {
        now: Uptime,
    },
    /// The next tournament has the totals of this version. No client can send this.
    PassedOn {
        as_of: u64,
    },
    /// From the previous tournament, as of that version of it. No client can send this.
    TakeTotals {
        as_of: u64,
        halves: Vec<u32>,
    },
}

impl Tournament {
    /// What `command` would change, if anything.
    pub fn decide(&self, command: Command) -> Decision {
        let event = match command {
            Command::Join { token, name, by } => self.join(token, name, by)?,
            Command::Arrive { token } => {
                (self.holder_of(token)).and_then(|it| self.return_from_rest(it).ok()?)
            }
            Command::Advance { now } => self.advance(now),
            Command::PassedOn { as_of } => {
                (Some(as_of) > self.totals.passed_on).then_some(Event::PassedOn { as_of })
            }
            Command::TakeTotals { as_of, halves } => {
                (as_of > self.totals.received).then_some(Event::TookTotals { as_of, halves })
            }
            Command::Start { by, round } => self.would_start(by, round)?.then(|| self.pair()),
            Command::Change { by, change } => self.make_change(by, change)?,
            Command::Record { round, mut rooms } => {
                rooms.retain(|&(number, news)| {
                    (self.game(round, number)).is_some_and(|game| game.is_news(news))
                });
                (!rooms.is_empty()).then_some(Event::Reported { round, rooms })
            }
            Command::Followed { as_of } => {
                (as_of > self.followed).then_some(Event::Followed { as_of })
            }
        };
        let is_refused = |event: &Event| self.changes >= MAX_CHANGES && self.is_repeatable(event);
        allow(
            !event.as_ref().is_some_and(is_refused),
            "this tournament has had too many changes",
        )?;
        Ok(event)
    }

    /// The other events are bounded by the players and the rounds.
    pub(super) fn is_repeatable(&self, event: &Event) -> bool {
        match event {
            Event::Renamed { .. }
            | Event::Relinked { .. }
            | Event::Joining { .. }
            | Event::BreakSet { .. }
            | Event::Planned(_) => true,
            Event::Returned { player, .. } => self.player(*player).is_some_and(|it| it.has_left),
            // Hiding it must always work, and can only follow showing it.
            Event::CodeShown { is_shown } => *is_shown,
            Event::Ruled { round, number, .. } => {
                (self.game(*round, *number)).is_some_and(Game::is_decided)
            }
            _ => false,
        }
    }

    pub(super) fn check_organiser(&self, token: TokenHash) -> Result<(), Refusal> {
        self.is_organiser(token)
            .then_some(())
            .ok_or(Refusal::BadToken)
    }

    pub(super) fn check_space(&self) -> Result<(), Refusal> {
        let listed = self.players.iter().filter(|player| player.is_in_season());
        let has_space = self.active().count() < MAX_PLAYERS
            && listed.count() < MAX_LISTED
            && self.players.len() < MAX_JOINED;
        has_space
            .then_some(())
            .ok_or(Refusal::JoiningClosed("it is full"))
    }

    fn join(&self, token: TokenHash, name: Name, by: Option<TokenHash>) -> Decision {
        let known = self.holder_of(token);
        // It may be a retry after a lost answer.
        if let Some(player) = known.filter(|player| !player.is_left_out) {
            return self.return_from_rest(player);
        }
        by.map(|by| self.check_organiser(by)).transpose()?;
        if self.is_last_round() {
            return Err(Refusal::JoiningClosed("no round is left"));
        } else if !self.is_joining_open && by.is_none() {
            return Err(Refusal::JoiningClosed("the organiser has closed it"));
        }
        if let Some(player) = known {
            return self.let_back_in(player);
        }
        self.check_space()?;
        Ok(Some(Event::Joined { token, name }))
    }

    pub(super) fn let_back_in(&self, player: &Player) -> Decision {
        if !player.has_left {
            return self.return_from_rest(player);
        }
        self.check_space()?;
        self.return_of(player.id).map(Some)
    }

    /// The most rooms that starting this round would make. It is far cheaper than pairing it.
    pub fn rooms_needed(&self, by: TokenHash, round: u16) -> Result<usize, Refusal> {
        let would_start = self.would_start(by, round)?;
        Ok(if would_start { self.rooms_a_round() } else { 0 })
    }

    /// At the most.
    pub fn rooms_a_round(&self) -> usize {
        self.active().count() / 2 * self.games_a_pair()
    }

    /// It is `false` for a round that has started already.
    fn would_start(&self, by: TokenHash, round: u16) -> Result<bool, Refusal> {
        self.check_organiser(by)?;
        if (1..=self.round()).contains(&round) {
            return Ok(false);
        }
        allow(round == self.round() + 1, "rounds start in order, from 1")?;
        if !self.is_round_over() {
            return Err(Refusal::RoundRunning(self.round()));
        }
        allow(!self.is_last_round(), "the tournament is over")?;
        allow(
            self.ready_and_resting().0.len() >= 2,
            "a round takes at least two players",
        )?;
        Ok(true)
    }
}
