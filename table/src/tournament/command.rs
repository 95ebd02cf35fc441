//! What can be asked of a tournament, and its decisions.

use serde::{Deserialize, Serialize};
use siembra_core::Side;

use super::event::GivenResult;
use super::{Event, Format, Game, GameOutcome, Plan, PlayerId, RoomNews, Tournament};
use crate::ids::{Token, TokenHash};
use crate::room::{self, Name, Refusal, Ruling, Status, allow};

const MAX_PLAYERS: usize = 256;

/// In the standings, where those who have left stay if they were ever paired.
const MAX_LISTED: usize = 1000;

/// Those who have left keep their numbers. This is far more than one address may join.
const MAX_JOINED: usize = 10_000;

const MAX_SWISS_ROUNDS: u16 = 30;

/// New names, new links, corrections and the like.
const MAX_CHANGES: u32 = 5000;

type Decision = Result<Option<Event>, Refusal>;

#[derive(Clone)]
pub enum Command {
    /// With the organiser's token as `by`, it works even while joining is closed.
    Join {
        token: TokenHash,
        name: Name,
        by: Option<TokenHash>,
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
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Winner {
    South,
    North,
    Draw,
    /// Neither player scores.
    Nobody,
}

impl From<GameOutcome> for Winner {
    fn from(outcome: GameOutcome) -> Self {
        match outcome.winner() {
            Some(Side::South) => Self::South,
            Some(Side::North) => Self::North,
            None if outcome.counts_as_played() => Self::Draw,
            None => Self::Nobody,
        }
    }
}

impl GivenResult {
    fn new(winner: Option<Winner>, is_forfeit: bool) -> Result<Self, Refusal> {
        let (winner, is_forfeit) = match winner {
            Some(Winner::South) => (Some(Side::South), is_forfeit),
            Some(Winner::North) => (Some(Side::North), is_forfeit),
            Some(Winner::Nobody) => (None, true),
            Some(Winner::Draw) | None => {
                allow(!is_forfeit, "a forfeit needs a winner, or nobody")?;
                (None, false)
            }
        };
        Ok(Self { winner, is_forfeit })
    }
}

/// What the organiser can do. A player can only `remove` themselves.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    Rename {
        player: PlayerId,
        name: String,
    },
    /// The new token takes the place of the player's, in all of their rooms too. It also undoes `remove`.
    Relink {
        player: PlayerId,
        token: Token,
    },
    /// They lose any game that they are playing, are not paired again, and lose their seats in all of their rooms.
    Remove {
        player: PlayerId,
    },
    /// Ends a game that is being played, by a count of its seeds.
    Count {
        round: u16,
        number: u16,
    },
    /// Stops the clocks of a game that is being played, or lets them run again.
    Pause {
        round: u16,
        number: u16,
        paused: bool,
    },
    /// Ends a game, or corrects its result. With no `winner` it is a draw, and with `nobody` both forfeit.
    Result {
        round: u16,
        number: u16,
        winner: Option<Winner>,
        /// Whether the loser did not come, so that the game counts as not played.
        #[serde(default)]
        forfeit: bool,
        /// Whether to refuse it if the game has come to another result meanwhile.
        #[serde(default)]
        if_playing: bool,
    },
    Joining {
        open: bool,
    },
    /// Shows the code to everyone while joining is open, so that anyone with the wall's link can join.
    ShowCode {
        shown: bool,
    },
    /// Only before the first round.
    Plan {
        plan: Plan,
    },
    /// Counts the games in which someone has moved, and ends the tournament. A round with no such
    /// game is dropped.
    Finish,
}

impl Change {
    /// What it asks of one game's room, with the game's round and number. The tournament stores
    /// nothing of that.
    pub fn for_a_room(&self) -> Option<(u16, u16, room::Command)> {
        match *self {
            Self::Count { round, number } => {
                Some((round, number, room::Command::Rule(Ruling::Count)))
            }
            Self::Pause {
                round,
                number,
                paused,
            } => Some((round, number, room::Command::Pause(paused))),
            _ => None,
        }
    }
}

impl Plan {
    pub fn check(self) -> Result<Self, String> {
        let most = if self.format == Some(Format::RoundRobin) {
            255
        } else {
            MAX_SWISS_ROUNDS
        };
        match self.rounds {
            Some(rounds) if !(1..=most).contains(&rounds) => {
                Err(format!("rounds must be 1 to {most}, not {rounds}"))
            }
            _ => Ok(self),
        }
    }
}

impl Tournament {
    /// What `command` would change, if anything.
    pub fn decide(&self, command: Command) -> Decision {
        let event = match command {
            Command::Join { token, name, by } => self.join(token, name, by)?,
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
            | Event::Planned(_) => true,
            // Hiding it must always work, and can only follow showing it.
            Event::CodeShown { is_shown } => *is_shown,
            Event::Ruled { round, number, .. } => {
                (self.game(*round, *number)).is_some_and(Game::is_decided)
            }
            _ => false,
        }
    }

    fn check_organiser(&self, token: TokenHash) -> Result<(), Refusal> {
        self.is_organiser(token)
            .then_some(())
            .ok_or(Refusal::BadToken)
    }

    fn check_space(&self) -> Result<(), Refusal> {
        let listed = self.players.iter().filter(|player| player.is_listed());
        let has_space = self.active().count() < MAX_PLAYERS
            && listed.count() < MAX_LISTED
            && self.players.len() < MAX_JOINED;
        has_space
            .then_some(())
            .ok_or(Refusal::JoiningClosed("it is full"))
    }

    fn join(&self, token: TokenHash, name: Name, by: Option<TokenHash>) -> Decision {
        // A retry after a lost answer.
        if self.holder_of(token).is_some() {
            return Ok(None);
        }
        by.map(|by| self.check_organiser(by)).transpose()?;
        if self.is_last_round() {
            return Err(Refusal::JoiningClosed("no round is left"));
        } else if !self.is_joining_open && by.is_none() {
            return Err(Refusal::JoiningClosed("the organiser has closed it"));
        }
        self.check_space()?;
        Ok(Some(Event::Joined { token, name }))
    }

    /// The most rooms that starting this round would make. It is far cheaper than pairing it.
    pub fn rooms_needed(&self, by: TokenHash, round: u16) -> Result<usize, Refusal> {
        let rooms = self.active().count() / 2 * self.games_a_pair();
        Ok(if self.would_start(by, round)? {
            rooms
        } else {
            0
        })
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
            self.active().count() >= 2,
            "a round takes at least two players",
        )?;
        Ok(true)
    }

    fn make_change(&self, by: TokenHash, change: Change) -> Decision {
        let is_leaving = |player| self.holder_of(by).is_some_and(|own| own.id == player);
        if !matches!(change, Change::Remove { player } if is_leaving(player)) {
            self.check_organiser(by)?;
        }
        let find = |player| {
            self.player(player)
                .ok_or(Refusal::NotAllowed("there is no such player"))
        };
        let played = |round, number| {
            let game = self
                .game(round, number)
                .filter(|game| self.is_due(round, game));
            game.ok_or(Refusal::NotAllowed("no such game has begun"))
        };
        Ok(match change {
            Change::Rename { player, name } => {
                let name = Name::required(&name)?;
                (find(player)?.name != name).then_some(Event::Renamed { player, name })
            }
            Change::Relink { player, token } => {
                let (token, has_left) = (token.hash(), find(player)?.has_left);
                let holder = self.holder_of(token).map(|holder| holder.id);
                allow(
                    holder.is_none_or(|it| it == player),
                    "another player has this token",
                )?;
                if has_left {
                    self.check_space()?;
                }
                (holder.is_none() || has_left).then_some(Event::Relinked {
                    player,
                    token,
                    adds_a_round: has_left && self.lacks_a_round_for(player),
                })
            }
            Change::Remove { player } => {
                let was_removed = !is_leaving(player);
                (!find(player)?.has_left).then_some(Event::Left {
                    player,
                    was_removed,
                })
            }
            // It is for the game's room to count, and to say what came of it.
            Change::Count { round, number } => played(round, number).map(|_| None)?,
            Change::Pause { round, number, .. } => {
                allow(!played(round, number)?.is_decided(), "this game is over").map(|()| None)?
            }
            Change::Result {
                round,
                number,
                winner,
                forfeit,
                if_playing,
            } => {
                let result = GivenResult::new(winner, forfeit)?;
                let game = played(round, number)?;
                let is_so_already = match game.outcome() {
                    Some(GameOutcome::Played(winner)) => {
                        GameOutcome::Ruled(winner) == result.into()
                    }
                    outcome => outcome == Some(result.into()),
                };
                let is_too_late = if_playing && game.is_decided() && !is_so_already;
                allow(!is_too_late, "this game is over")?;
                (!is_so_already).then_some(Event::Ruled {
                    round,
                    number,
                    result,
                })
            }
            Change::Joining { open: is_open } => {
                (is_open != self.is_joining_open).then_some(Event::Joining { is_open })
            }
            Change::ShowCode { shown: is_shown } => {
                (is_shown != self.is_code_shown).then_some(Event::CodeShown { is_shown })
            }
            Change::Plan { plan } => {
                allow(
                    self.rounds.is_empty(),
                    "the plan is fixed by the first round",
                )?;
                (plan != self.plan).then_some(Event::Planned(plan))
            }
            Change::Finish => (!self.was_finished_early && self.status() != Status::Finished)
                .then_some(Event::Finished),
        })
    }
}
