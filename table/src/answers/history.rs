//! A room's games, past and present: their moves, their boards and their records.

use serde::{Deserialize, Serialize};
use siembra_core::{Record, Sides};

use super::MovesToReview;
use crate::protocol::{HistoryPage, MoveList, PlayedMove};
use crate::room::{Game, Happening, Ply, Room};
use crate::{Error, Result};

/// Which part of which game. By default it is the present game, from its start.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct GameQuery {
    /// An earlier game in the room, from 1.
    game_number: Option<usize>,
    /// The first move, from 0.
    #[serde(default)]
    from: usize,
    /// At most 100.
    count: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct NumberedList {
    game_number: usize,
    #[serde(flatten)]
    list: MoveList,
}

impl GameQuery {
    pub fn number(&self, room: &Room) -> usize {
        self.game_number.unwrap_or(room.game_number())
    }

    pub fn game<'a>(&self, room: &'a Room) -> Result<&'a Game> {
        room.game_numbered(self.number(room))
            .ok_or(Error::NoSuchGame)
    }

    pub fn moves(&self, room: &Room) -> Result<NumberedList> {
        let (game, game_number) = (self.game(room)?, self.number(room));
        let mut list = MoveList::new(game.position_before(0), game.outcome());
        for (index, ply) in game.plies().iter().enumerate() {
            list.push(ply.side, ply.action, game.position_before(index));
        }
        Ok(NumberedList { game_number, list })
    }

    /// It only copies the moves out. Their steps take longer, so what it returns works those out.
    pub fn history(&self, room: &Room) -> Result<impl FnOnce() -> HistoryPage + use<>> {
        let game = self.game(room)?;
        let (total, start) = (game.plies().len(), game.position_before(self.from).clone());
        let plies = game.plies().iter().skip(self.from);
        let plies: Vec<_> = plies.take(HistoryPage::size(self.count)).cloned().collect();
        Ok(move || {
            let befores = [&start]
                .into_iter()
                .chain(plies.iter().map(|ply| &ply.position));
            let played =
                |(ply, before): (&Ply, _)| PlayedMove::new(ply.movement(before), &ply.position);
            HistoryPage {
                total,
                board: *start.board(),
                actions: None,
                plies: plies.iter().zip(befores).map(played).collect(),
            }
        })
    }

    /// The name of the game's file, and its text.
    pub fn record(&self, room: &Room) -> Result<impl FnOnce() -> (String, String) + use<>> {
        let (record, number) = (record_of(room, self.game(room)?), self.number(room));
        Ok(move || {
            let (game, extension) = (record.start.rules().game().name, record.extension());
            (format!("{game}-{number}.{extension}"), record.to_string())
        })
    }

    pub fn to_review(&self, room: &Room) -> Result<MovesToReview> {
        let game = self.game(room)?;
        game.outcome()
            .ok_or(Error::NoAnalysis("a game is reviewed once it is over"))?;
        Ok(MovesToReview::new(
            game.position_before(0),
            game.plies(),
            self.from,
            None,
        ))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Recent {
    /// The last 16, oldest first.
    happenings: Vec<Happening>,
}

impl From<&Room> for Recent {
    fn from(room: &Room) -> Self {
        let happenings = room.recent();
        Self { happenings }
    }
}

pub fn record_of(room: &Room, game: &Game) -> Record {
    let mut record = Record::new(game.position_before(0).clone());
    record.moves = game
        .plies()
        .iter()
        .map(|ply| (ply.side, ply.action))
        .collect();
    record.names = Sides::from_fn(|side| room.names()[side].map(ToString::to_string));
    if let Some((side, step)) = room.computer().zip(room.strength()) {
        record.names[side] = Some(match step.level() {
            level if level.strength() == step => format!("Siembra ({level:?})"),
            _ => format!("Siembra (step {step})"),
        });
    }
    record.date = Some(game.began().date().to_string().replace('-', "."));
    record.outcome = game.outcome();
    record
}
