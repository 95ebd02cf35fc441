//! A tournament, as a pure state machine over a log. Its games are rooms, of which it knows only
//! their results.

mod absence;
mod breaks;
mod change;
mod command;
mod event;
mod game;
mod pairing;
mod player;
mod progress;
mod rooms;
mod scorecard;
mod season;
mod standings;
#[cfg(test)]
mod tests;

use std::mem::take;

pub use self::breaks::check_break;
pub use self::change::{Change, Winner};
pub use self::command::Command;
use self::event::Pair;
pub use self::event::{Event, Format, Founding, Plan, PlayerId, Report, RoomNews};
pub use self::game::{Game, GameOutcome};
pub use self::player::Player;
pub use self::progress::GameProgress;
pub use self::scorecard::{Line, Scorecards};
use self::season::Totals;
pub use self::season::{LONGEST_SEASON, SeasonStanding};
pub use self::standings::Standing;
use crate::ids::{RoomId, TokenHash};
use crate::room::Status;
use crate::time::{Timestamp, Uptime};
use crate::{LogKind, Machine};

/// With no more players than this, all play all unless the organiser says otherwise.
const FEW_PLAYERS: u16 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    version: u64,
    founding: Founding,
    plan: Plan,
    /// The format and the number of rounds, once a round has been paired.
    settled: Option<(Format, u16)>,
    break_seconds: Option<u32>,
    /// When the break after the present round ends, once it has begun.
    break_ends: Option<Uptime>,
    is_joining_open: bool,
    is_code_shown: bool,
    was_finished_early: bool,
    /// How many of its events could have been repeated without end.
    changes: u32,
    players: Vec<Player>,
    rounds: Vec<Vec<Game>>,
    /// The games that "Finish now" has dropped, each with its round. They still have rooms.
    dropped: Vec<(u16, Game)>,
    /// The version that the rooms of earlier rounds have followed.
    followed: u64,
    totals: Totals,
}

impl Machine for Tournament {
    const KIND: LogKind = LogKind::Tournament;

    type Founding = Founding;
    type Event = Event;
    type News = ();

    fn new(mut founding: Founding, _: Timestamp) -> Self {
        let season = founding.season.as_mut();
        let (received, members) = season
            .map(|it| (it.as_of, take(&mut it.members)))
            .unwrap_or_default();
        let mut tournament = Self {
            version: 1,
            plan: founding.plan,
            break_seconds: founding.break_seconds,
            break_ends: None,
            founding,
            settled: None,
            is_joining_open: true,
            is_code_shown: false,
            was_finished_early: false,
            changes: 0,
            players: Vec::new(),
            rounds: Vec::new(),
            dropped: Vec::new(),
            followed: 0,
            totals: Totals {
                received,
                ..Totals::default()
            },
        };
        tournament.add_members(members);
        tournament
    }

    fn apply(&mut self, event: Event, _: Timestamp) {
        self.version += 1;
        let version = self.version;
        self.changes += u32::from(self.is_repeatable(&event));
        if matches!(event, Event::Reported { .. } | Event::Ruled { .. }) {
            self.totals.changed = version;
        }
        match event {
            Event::Joined { token, name } => self.add_player(token, name),
            Event::Renamed { player, name } => self.rename(player, name),
            Event::Relinked {
                player,
                token,
                adds_a_round,
            } => {
                self.change(player, |it| it.token = token);
                self.follow_return(player, adds_a_round);
            }
            Event::Returned {
                player,
                adds_a_round,
            } => self.follow_return(player, adds_a_round),
            Event::Left {
                player,
                was_removed,
                is_left_out,
            } => {
                self.change(player, |it| {
                    (it.was_removed, it.is_left_out) = (was_removed, is_left_out);
                });
                self.set_left(player, true);
                for game in self.rounds.last_mut().into_iter().flatten() {
                    game.lose_by_leaving(player);
                }
            }
            Event::Joining { is_open } => self.is_joining_open = is_open,
            Event::CodeShown { is_shown } => self.is_code_shown = is_shown,
            Event::Planned(plan) => self.plan = plan,
            Event::BreakSet { seconds } => (self.break_seconds, self.break_ends) = (seconds, None),
            Event::BreakBegan { ends } => self.break_ends = Some(ends),
            Event::Paired {
                format,
                rounds,
                pairs,
                reports_rooms,
                resting,
            } => {
                (self.settled, self.break_ends) = (Some((format, rounds)), None);
                self.rest(&resting);
                self.add_round(&pairs);
                if !reports_rooms {
                    self.assume_rooms_were_made();
                }
            }
            Event::Reported { round, rooms } => {
                let is_stopping = self.was_finished_early && !self.is_round_over();
                for (number, news) in rooms {
                    self.change_game(round, number, |game| game.hear(news));
                }
                if is_stopping && self.is_round_over() {
                    self.drop_what_was_not_begun();
                }
            }
            Event::Ruled {
                round,
                number,
                result,
            } => self.change_game(round, number, |game| game.rule(result, version)),
            Event::Decided { round, results } => {
                for (number, result) in results {
                    self.change_game(round, number, |game| game.take_bare_result(result, version));
                }
                self.assume_rooms_were_made();
            }
            Event::Followed { as_of } => self.followed = as_of,
            Event::Finished => self.finish_early(),
            Event::PassedOn { as_of } => self.totals.passed_on = Some(as_of),
            Event::TookTotals { as_of, halves } => self.follow_totals(as_of, halves),
        }
    }

    fn version(&self) -> u64 {
        self.version
    }

    fn news(&self, _: &Event) {}

    fn has_started_with(&self, _: &Event) -> bool {
        true
    }

    fn wake_at(&self) -> Option<Uptime> {
        self.next_work()
    }

    fn wake_at_with(&self, event: &Event) -> Option<Uptime> {
        // A crowd may join at once, and nobody's joining is worth a copy of the whole.
        if matches!(event, Event::Joined { .. }) {
            return self.wake_at();
        }
        let mut after = self.clone();
        after.apply(event.clone(), Timestamp::default());
        after.wake_at()
    }
}

/// Players and rounds count from 1.
fn index(number: u16) -> usize {
    usize::from(number).wrapping_sub(1)
}

/// The limits keep every count far below the most that this holds.
fn count(many: usize) -> u16 {
    many.try_into().unwrap_or(u16::MAX)
}

impl Tournament {
    fn change_game(&mut self, round: u16, number: u16, change: impl FnOnce(&mut Game)) {
        if let Some(games) = self.rounds.get_mut(index(round))
            && let Ok(at) = games.binary_search_by_key(&number, |game| game.number)
        {
            change(&mut games[at]);
        }
    }

    fn add_round(&mut self, pairs: &[Pair]) {
        let (mut games, round) = (Vec::new(), self.round() + 1);
        for &Pair { south, north } in pairs {
            for player in [south].into_iter().chain(north) {
                if let Some(player) = self.players.get_mut(index(player)) {
                    player.first_round.get_or_insert(round);
                }
            }
            let turned = north.map_or((south, None), |north| (north, Some(south)));
            let both = [((south, north), false), (turned, true)];
            for (players, is_second) in both.into_iter().take(self.games_a_pair()) {
                let number = count(games.len() + 1);
                games.push(Game::new(number, players, is_second, self.version));
            }
        }
        self.rounds.push(games);
    }

    fn finish_early(&mut self) {
        let has_begun = |game: &&Game| game.is_decided() || self.is_due(self.round(), game);
        let begun = self.games().iter().filter(has_begun).copied().collect();
        if let Some(games) = self.rounds.last_mut() {
            *games = begun;
        }
        self.was_finished_early = true;
    }

    /// For a log that does not say. If one of those rooms is missing now, it was deleted.
    fn assume_rooms_were_made(&mut self) {
        let round = self.round();
        let is_running = |game: &&Game| !game.is_decided() && self.is_due(round, game);
        let running = self.games().iter().filter(is_running);
        for number in running.map(|game| game.number).collect::<Vec<_>>() {
            self.change_game(round, number, |game| game.hear(RoomNews::Made));
        }
    }

    /// Drops a round that "Finish now" has cut off with no game played, and its byes with it.
    /// Where pairs play twice, it does the same for the second games alone.
    fn drop_what_was_not_begun(&mut self) {
        let outcomes = |only_second: bool| {
            let games = self
                .games()
                .iter()
                .filter(move |game| game.is_second || !only_second);
            games.filter_map(Game::outcome)
        };
        let was_not_begun = |only_second: &bool| {
            let is_cut_off = outcomes(*only_second).any(|it| it == GameOutcome::NotPlayed)
                || outcomes(*only_second).all(|it| it == GameOutcome::Bye);
            is_cut_off && !outcomes(*only_second).any(GameOutcome::counts_as_played)
        };
        let (round, only_second) = (self.round(), [false, true].into_iter().find(was_not_begun));
        if let (Some(only_second), Some(games)) = (only_second, self.rounds.last_mut()) {
            let dropped = games.extract_if(.., |game| game.is_second || !only_second);
            self.dropped.extend(dropped.map(|game| (round, game)));
            self.rounds.pop_if(|games| games.is_empty());
        }
    }

    pub fn founding(&self) -> &Founding {
        &self.founding
    }

    pub fn id(&self) -> RoomId {
        self.founding.tournament
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(index(id))
    }

    pub fn holder_of(&self, token: TokenHash) -> Option<&Player> {
        self.players.iter().find(|player| player.token == token)
    }

    pub fn is_organiser(&self, token: TokenHash) -> bool {
        token == self.founding.organiser
    }

    pub fn active(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.has_left)
    }

    /// The present round, or 0 before the first.
    pub fn round(&self) -> u16 {
        count(self.rounds.len())
    }

    pub fn rounds(&self) -> &[Vec<Game>] {
        &self.rounds
    }

    /// The present round's.
    pub fn games(&self) -> &[Game] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    pub fn game(&self, round: u16, number: u16) -> Option<&Game> {
        let games = self.rounds.get(index(round))?;
        let at = games.binary_search_by_key(&number, |game| game.number);
        games.get(at.ok()?)
    }

    /// The game that a player should be at or, once theirs are over, their last of this round.
    pub fn game_of(&self, player: PlayerId) -> Option<&Game> {
        let own = || {
            self.games()
                .iter()
                .filter(|game| game.side_of(player).is_some())
        };
        own()
            .find(|game| !game.is_decided())
            .or_else(|| own().next_back())
    }

    pub(crate) fn games_a_pair(&self) -> usize {
        1 + usize::from(self.plan.two_games == Some(true))
    }

    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// The format and the number of rounds, as they are or as they would be with these players.
    pub fn schedule(&self) -> (Format, u16) {
        self.settled.unwrap_or_else(|| {
            let players = count(self.active().count()).max(2);
            let is_few = players <= FEW_PLAYERS && self.plan.rounds.is_none();
            let format = self.plan.format.unwrap_or(if is_few {
                Format::RoundRobin
            } else {
                Format::Swiss
            });
            let all_against_all = players.next_multiple_of(2) - 1;
            let rounds = match format {
                Format::RoundRobin => self.plan.rounds.unwrap_or(u16::MAX).min(all_against_all),
                // Enough to leave one player who has won them all.
                Format::Swiss => self
                    .plan
                    .rounds
                    .unwrap_or(count(players.next_power_of_two().ilog2() as usize)),
            };
            (format, rounds)
        })
    }

    fn is_round_over(&self) -> bool {
        self.games().iter().all(Game::is_decided)
    }

    fn is_last_round(&self) -> bool {
        self.was_finished_early
            || self
                .settled
                .is_some_and(|(_, rounds)| self.round() >= rounds)
    }

    pub fn is_joining_open(&self) -> bool {
        self.is_joining_open && !self.is_last_round()
    }

    /// The organiser's choice, which has no effect while joining is closed.
    pub(crate) fn is_code_shown(&self) -> bool {
        self.is_code_shown
    }

    pub fn status(&self) -> Status {
        if self.is_last_round() && self.is_round_over() {
            Status::Finished
        } else if self.rounds.is_empty() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }
}
