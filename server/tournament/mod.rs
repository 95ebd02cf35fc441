//! A tournament, as a pure state machine over a log. Its games are rooms, of which it knows only
//! their results.

mod command;
mod event;
mod pairing;
mod standings;
#[cfg(test)]
pub(crate) mod tests;

use siembra_core::{Side, Sides};

pub(crate) use self::command::{Change, Command};
pub(crate) use self::event::{Event, Format, Founding, GameResult, Plan, PlayerId};
pub(crate) use self::standings::Standing;
use crate::ids::{RoomId, TokenHash};
use crate::machine::Machine;
use crate::room::{self, Fixture, Lineup, Mode, Name, Status};
use crate::time::{Timestamp, Uptime};

/// With no more players than this, all play all unless the organiser says otherwise.
const FEW_PLAYERS: u16 = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: Name,
    /// The name, with the player's number if another's is like it.
    pub(crate) label: Name,
    likeness: String,
    token: TokenHash,
    pub(crate) has_left: bool,
    /// The rounds that had been paired when they joined.
    rounds_missed: u16,
    was_paired: bool,
}

impl Player {
    /// Whoever left before they were ever paired is not in the standings.
    fn is_listed(&self) -> bool {
        !self.has_left || self.was_paired
    }
}

/// One game of a round, or a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    /// From 1 in its round.
    pub(crate) number: u16,
    pub(crate) south: PlayerId,
    pub(crate) north: Option<PlayerId>,
    /// Whether it is a pair's second, which waits for the game before it.
    pub(crate) is_second: bool,
    pub(crate) result: Option<GameResult>,
}

impl Game {
    /// `None` for a bye.
    pub(crate) fn players(&self) -> Option<Sides<PlayerId>> {
        let (south, north) = (self.south, self.north?);
        Some(Sides { south, north })
    }

    pub(crate) fn side_of(&self, player: PlayerId) -> Option<Side> {
        let north = (self.north == Some(player)).then_some(Side::North);
        (self.south == player).then_some(Side::South).or(north)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    version: u64,
    founding: Founding,
    plan: Plan,
    /// The format and the number of rounds, once a round has been paired.
    settled: Option<(Format, u16)>,
    is_joining_open: bool,
    was_finished_early: bool,
    /// How many of its events could have been repeated without end.
    changes: u32,
    players: Vec<Player>,
    rounds: Vec<Vec<Game>>,
}

impl Machine for Tournament {
    type Founding = Founding;
    type Event = Event;
    type News = ();

    fn new(founding: Founding, _: Timestamp) -> Self {
        Self {
            version: 1,
            plan: founding.plan,
            founding,
            settled: None,
            is_joining_open: true,
            was_finished_early: false,
            changes: 0,
            players: Vec::new(),
            rounds: Vec::new(),
        }
    }

    fn apply(&mut self, event: Event, _: Timestamp) {
        self.version += 1;
        self.changes += u32::from(self.is_repeatable(&event));
        match event {
            Event::Joined { token, name } => {
                let likeness = name.likeness();
                self.players.push(Player {
                    id: count(self.players.len() + 1),
                    label: name.clone(),
                    likeness: likeness.clone(),
                    name,
                    token,
                    has_left: false,
                    rounds_missed: self.round(),
                    was_paired: false,
                });
                self.label_players(&likeness);
            }
            Event::Renamed { player, name } => {
                let (new, mut old) = (name.likeness(), String::new());
                self.change(player, |it| {
                    old = std::mem::replace(&mut it.likeness, new.clone());
                    (it.label, it.name) = (name.clone(), name);
                });
                self.label_players(&old);
                self.label_players(&new);
            }
            Event::Relinked { player, token } => {
                self.change(player, |it| (it.token, it.has_left) = (token, false));
            }
            Event::Left { player } => {
                self.change(player, |it| it.has_left = true);
                for game in self.rounds.last_mut().into_iter().flatten() {
                    if let Some(side) = game.side_of(player) {
                        game.result.get_or_insert(GameResult::won_by(side.other()));
                    }
                }
            }
            Event::Joining { is_open } => self.is_joining_open = is_open,
            Event::Planned(plan) => self.plan = plan,
            Event::Paired {
                format,
                rounds,
                pairs,
            } => {
                let mut games = Vec::new();
                for pair in pairs {
                    for player in [pair.south].into_iter().chain(pair.north) {
                        self.change(player, |it| it.was_paired = true);
                    }
                    let turned = pair
                        .north
                        .map_or((pair.south, None), |it| (it, Some(pair.south)));
                    let both = [(false, (pair.south, pair.north)), (true, turned)];
                    for (is_second, (south, north)) in both.into_iter().take(self.games_a_pair()) {
                        games.push(Game {
                            number: count(games.len() + 1),
                            south,
                            north,
                            is_second,
                            result: north.is_none().then_some(GameResult::won_by(Side::South)),
                        });
                    }
                }
                self.settled = Some((format, rounds));
                self.rounds.push(games);
            }
            Event::Decided { round, results } => {
                let index = usize::from(round).wrapping_sub(1);
                for game in self.rounds.get_mut(index).into_iter().flatten() {
                    let found = results.iter().find(|(number, _)| *number == game.number);
                    game.result = found.map(|&(_, result)| result).or(game.result);
                }
            }
            Event::Finished => {
                let has_begun =
                    |game: &&Game| game.result.is_some() || self.is_due(self.round(), game);
                let begun = self.games().iter().filter(has_begun).copied().collect();
                if let Some(games) = self.rounds.last_mut() {
                    *games = begun;
                }
                self.was_finished_early = true;
            }
        }
    }

    fn version(&self) -> u64 {
        self.version
    }

    fn news(&self, _: &Event) {}

    fn has_started_with(&self, _: &Event) -> bool {
        true
    }
}

/// The limits keep every count far below the most that this holds.
fn count(many: usize) -> u16 {
    many.try_into().unwrap_or(u16::MAX)
}

impl GameResult {
    fn won_by(side: Side) -> Self {
        Self {
            winner: Some(side),
            ..Self::default()
        }
    }
}

impl Tournament {
    fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Player)) {
        self.players.get_mut(standings::index(player)).map(change);
    }

    /// Numbers the players whose names have this likeness, if there are several.
    fn label_players(&mut self, likeness: &str) {
        let alike = self.players.iter_mut().filter(|it| it.likeness == likeness);
        match &mut alike.collect::<Vec<_>>()[..] {
            [only] => only.label = only.name.clone(),
            several => {
                for player in several.iter_mut().filter(|it| it.label == it.name) {
                    player.label = player.name.numbered(player.id);
                }
            }
        }
    }

    pub(crate) fn founding(&self) -> &Founding {
        &self.founding
    }

    pub(crate) fn id(&self) -> RoomId {
        self.founding.tournament
    }

    pub(crate) fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(usize::from(id).checked_sub(1)?)
    }

    pub(crate) fn holder_of(&self, token: TokenHash) -> Option<&Player> {
        self.players.iter().find(|player| player.token == token)
    }

    fn active(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.has_left)
    }

    /// The present round, or 0 before the first.
    pub(crate) fn round(&self) -> u16 {
        count(self.rounds.len())
    }

    pub(crate) fn rounds(&self) -> &[Vec<Game>] {
        &self.rounds
    }

    /// The present round's.
    pub(crate) fn games(&self) -> &[Game] {
        self.rounds.last().map_or(&[], Vec::as_slice)
    }

    fn game(&self, round: u16, number: u16) -> Option<&Game> {
        let games = self.rounds.get(usize::from(round).checked_sub(1)?)?;
        let at = games.binary_search_by_key(&number, |game| game.number);
        games.get(at.ok()?)
    }

    /// Whether a game should have a room by now.
    pub(crate) fn is_due(&self, round: u16, game: &Game) -> bool {
        let waits = |first: &Game| game.is_second && first.result.is_none();
        game.north.is_some() && !self.game(round, game.number - 1).is_some_and(waits)
    }

    /// The game that a player should be at or, once theirs are over, their last of this round.
    pub(crate) fn game_of(&self, player: PlayerId) -> Option<&Game> {
        let own = || {
            self.games()
                .iter()
                .filter(|game| game.side_of(player).is_some())
        };
        own()
            .find(|game| game.result.is_none())
            .or_else(|| own().next_back())
    }

    pub(crate) fn games_a_pair(&self) -> usize {
        1 + usize::from(self.plan.two_games == Some(true))
    }

    pub(crate) fn plan(&self) -> Plan {
        self.plan
    }

    /// The format and the number of rounds, as they are or as they would be with these players.
    pub(crate) fn schedule(&self) -> (Format, u16) {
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
        self.games().iter().all(|game| game.result.is_some())
    }

    fn is_last_round(&self) -> bool {
        self.was_finished_early
            || self
                .settled
                .is_some_and(|(_, rounds)| self.round() >= rounds)
    }

    pub(crate) fn was_finished_early(&self) -> bool {
        self.was_finished_early
    }

    pub(crate) fn is_joining_open(&self) -> bool {
        self.is_joining_open && !self.is_last_round()
    }

    pub(crate) fn status(&self) -> Status {
        if self.is_last_round() && self.is_round_over() {
            Status::Finished
        } else if self.rounds.is_empty() {
            Status::Waiting
        } else {
            Status::Playing
        }
    }

    pub(crate) fn lineup(&self, game: &Game) -> Option<Lineup> {
        let players = Sides {
            south: self.player(game.south)?,
            north: self.player(game.north?)?,
        };
        Some(Lineup {
            as_of: self.version,
            tokens: Sides::from_fn(|side| players[side].token),
            names: Sides::from_fn(|side| players[side].label.clone()),
        })
    }

    /// The room for a game of the present round. A pair's two games have the same deal.
    pub(crate) fn room_for(&self, game: &Game, now: Uptime) -> Option<room::Founding> {
        let (founding, players) = (&self.founding, self.lineup(game)?);
        let first = self
            .id()
            .of_game(self.round(), game.number - u16::from(game.is_second));
        Some(room::Founding {
            mode: Mode::Online,
            level: None,
            strength: None,
            time_control: founding.time_control,
            maker: players.tokens.south,
            name: None,
            language: founding.language.clone(),
            side: None,
            position: founding.position.rules().deal(Side::South, first.seed()),
            given: Vec::new(),
            fixture: Some(Box::new(Fixture {
                tournament: self.id(),
                round: self.round(),
                game: game.number,
                has_chat: founding.has_chat,
                begun: now,
                players,
            })),
        })
    }

    /// Every room that it may have made.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = (u16, &Game, RoomId)> {
        let games = (1..)
            .zip(&self.rounds)
            .flat_map(|(round, games)| games.iter().map(move |game| (round, game)));
        (games.filter(|(round, game)| self.is_due(*round, game)))
            .map(|(round, game)| (round, game, self.id().of_game(round, game.number)))
    }
}
