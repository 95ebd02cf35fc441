//! What a tournament asks of its games' rooms.

use siembra_core::{Side, Sides};

use super::{Game, Tournament};
use crate::ids::RoomId;
use crate::room::{self, Fixture, Lineup, Mode, Ruling};
use crate::time::Uptime;

impl Tournament {
    /// Whether a game's turn to have a room has come.
    pub fn is_due(&self, round: u16, game: &Game) -> bool {
        let waits = |first: &Game| game.is_second && !first.is_decided();
        game.north.is_some() && !self.game(round, game.number - 1).is_some_and(waits)
    }

    /// From when it is due, and unless it is known to have none.
    pub fn has_a_room(&self, round: u16, game: &Game) -> bool {
        self.is_due(round, game) && !game.is_without_a_room()
    }

    pub fn room_of(&self, round: u16, game: &Game) -> Option<RoomId> {
        (self.has_a_room(round, game)).then(|| self.id().of_game(round, game.number))
    }

    /// Every game that is due, dropped or not, with its round.
    fn due_games(&self) -> impl Iterator<Item = (u16, &Game)> {
        let held = (1..).zip(&self.rounds);
        let held = held.flat_map(|(round, games)| games.iter().map(move |game| (round, game)));
        let dropped = self.dropped.iter().map(|(round, game)| (*round, game));
        held.chain(dropped)
            .filter(|(round, game)| self.is_due(*round, game))
    }

    /// Every room that it may have made.
    pub fn rooms(&self) -> impl Iterator<Item = (u16, &Game, RoomId)> {
        (self.due_games()).map(|(round, game)| (round, game, self.id().of_game(round, game.number)))
    }

    pub fn lineup(&self, game: &Game) -> Option<Lineup> {
        let players = Sides {
            south: self.player(game.south)?,
            north: self.player(game.north?)?,
        };
        Some(Lineup {
            as_of: self.version,
            tokens: Sides::from_fn(|side| players[side].token),
            names: Sides::from_fn(|side| players[side].label.clone()),
            has_left: Sides::from_fn(|side| players[side].has_left),
        })
    }

    /// All that a game's room must have been told. The ruling goes first, so that a player who is
    /// removed sees how their game ended.
    pub fn orders(&self, game: &Game) -> impl Iterator<Item = room::Command> + use<> {
        let ruling = self.ruling(game).map(room::Command::Rule);
        (ruling.into_iter()).chain(self.lineup(game).map(room::Command::Reseat))
    }

    /// How a game's room must end, if that is not left to its players.
    fn ruling(&self, game: &Game) -> Option<Ruling> {
        let as_of = self.version;
        match game.ruling() {
            Some(outcome) => Some(Ruling::Result { outcome, as_of }),
            None => (self.was_finished_early && !game.is_decided()).then_some(Ruling::Stop),
        }
    }

    /// The games that are no longer the present round's, and whose rooms may not have been told
    /// of a change to their players or their result.
    pub fn outdated_games(&self) -> impl Iterator<Item = (u16, &Game)> {
        self.due_games().filter(|&(round, game)| {
            let players = [Some(game.south), game.north].into_iter().flatten();
            let changes = players.filter_map(|player| Some(self.player(player)?.changed_at));
            let is_outdated =
                changes.fold(game.ruled_at, u64::max) > self.followed.max(game.paired_at);
            is_outdated && !self.is_present(round, game) && !game.is_without_a_room()
        })
    }

    fn is_present(&self, round: u16, game: &Game) -> bool {
        round == self.round() && self.game(round, game.number).is_some()
    }

    /// The room for a game of the present round. A pair's two games have the same deal.
    pub fn room_for(&self, game: &Game, now: Uptime) -> Option<room::Founding> {
        let (founding, players) = (&self.founding, self.lineup(game)?);
        let first = self
            .id()
            .of_game(self.round(), game.number - u16::from(game.is_second));
        let position = founding.position.rules().deal(Side::South, first.seed());
        let plain = room::Founding::new(Mode::Online, players.tokens.south, position);
        Some(room::Founding {
            time_control: founding.time_control,
            language: founding.language.clone(),
            fixture: Some(Box::new(Fixture {
                tournament: self.id(),
                round: self.round(),
                game: game.number,
                name: founding.name.clone(),
                game_of_pair: (self.games_a_pair() > 1).then_some(1 + u8::from(game.is_second)),
                has_chat: founding.has_chat,
                begun: now,
                players,
            })),
            ..plain
        })
    }
}
