//! A room that was played on a device, on its way to the server.
//!
//! The device sends what was done, and not its log. The server does it all again by its own rules,
//! so it stores nothing that could not have come about through its socket.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use siembra_core::{Action, ActionKind, Board, Level, Pit, Reason, Side};

use super::{NewRoom, RematchSetup};
use crate::ids::{Token, TokenHash};
use crate::protocol::TimeSetting;
use crate::room::{Command, Context, Event, Founding, Mode, Move, Name, OfferKind, Room};
use crate::time::{Timestamp, Uptime};
use crate::{Error, Machine, Result};

/// A `local` or `computer` room that was played on a device. Its times are by that device's clock.
#[derive(Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Handover {
    /// The maker's. The room's id follows from it.
    pub token: Token,
    /// How the room was made. It must leave nothing to chance.
    pub room: NewRoom,
    made_at: Timestamp,
    /// All that has happened since, in order.
    changes: Vec<Change>,
    /// The board that they lead to.
    board: Board,
    sent_at: Timestamp,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Change {
    at: Timestamp,
    #[serde(flatten)]
    deed: Deed,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline))]
#[serde(tag = "type", rename_all = "snake_case")]
enum Deed {
    /// By the side to move, which may be the computer.
    Move {
        kind: ActionKind,
        pit: Option<Pit>,
    },
    Resign,
    /// A clock ran out.
    Flag,
    Offer {
        kind: OfferKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schemars", schemars(with = "Option<RematchSetup>"))]
        setup: Option<Value>,
    },
    Name {
        side: Side,
        name: String,
    },
}

/// A log that the rules have agreed to, by the server's clocks.
pub struct Replayed {
    pub founding: (Timestamp, Founding),
    pub events: Vec<(Timestamp, Event)>,
}

impl Handover {
    /// As many as fill a room's log.
    pub const MAX_CHANGES: usize = 20_000;

    pub fn too_many_changes() -> Error {
        Error::BadRequest(format!("give at most {} changes", Self::MAX_CHANGES))
    }

    pub fn change_count(&self) -> usize {
        self.changes.len()
    }

    /// The request that hands over a log. `board` is the one that it has led to.
    pub fn write(
        token: &Token,
        (made_at, founding): &(Timestamp, Founding),
        events: &[(Timestamp, Event)],
        board: Board,
        sent_at: Timestamp,
    ) -> Value {
        let change = |(at, event): &(_, _)| Deed::of(event).map(|deed| Change { at: *at, deed });
        let rules = founding.position.rules();
        let given = founding.given.iter();
        let moves: Vec<_> = given.map(|ply| Move::new(ply.side, ply.action)).collect();
        let changes: Vec<_> = events.iter().filter_map(change).collect();
        json!({
            "token": token,
            "room": {
                "game": rules.game().name,
                "options": rules.option_values(),
                "position": founding.position.board(),
                "head_start": founding.head_start,
                "moves": moves,
                "mode": founding.mode,
                "side": founding.side,
                "strength": founding.strength.or(founding.level.map(Level::strength)),
                "name": founding.name,
                "names": founding.names,
                "language": founding.language,
                "clock": founding.time_control.map(TimeSetting::from),
            },
            "made_at": made_at,
            "changes": changes,
            "board": board,
            "sent_at": sent_at,
        })
    }

    /// The device's clock may be wrong, so only the time between its changes counts. They are moved
    /// so that the moment of sending is `date`, and for the game's clocks `uptime`.
    pub fn replay(self, date: Timestamp, uptime: Uptime) -> Result<Replayed> {
        let bad = |why: &str| Error::BadRequest(why.into());
        let maker = self.token.hash();
        let founding = self.room.founding(maker, 0)?;
        if founding.mode == Mode::Online {
            return Err(bad("only a local or a computer room is played on a device"));
        }
        let age = |at: Timestamp| self.sent_at.0.saturating_sub(at.0).clamp(-date.0, date.0);
        let stored_at = |at| Timestamp(date.0 - age(at).max(0));

        // It goes by the device's own dates, since a rematch is dealt from one.
        let mut room = Room::new(founding.clone(), self.made_at);
        let mut events = Vec::with_capacity(self.changes.len());
        for (index, Change { at, deed }) in self.changes.into_iter().enumerate() {
            let event = deed
                .decide(&room, maker, at, Uptime(uptime.0 - age(at)))
                .map_err(|why| bad(&format!("changes[{index}]: {why}")))?;
            room.apply(event.clone(), at);
            events.push((stored_at(at), event));
        }
        if room.game().board() != self.board {
            return Err(bad("the changes do not lead to this board"));
        }
        let founding = (stored_at(self.made_at), founding);
        Ok(Replayed { founding, events })
    }
}

impl Deed {
    /// `None` for what only happens between two people.
    fn of(event: &Event) -> Option<Self> {
        let offer = |kind| Self::Offer { kind, setup: None };
        Some(match event {
            Event::Moved { ply, .. } => Self::Move {
                kind: ply.action.kind(),
                pit: ply.action.pit(),
            },
            Event::Ended { ending, .. } => match ending.outcome.reason {
                Reason::Time => Self::Flag,
                Reason::Draw => offer(OfferKind::Draw),
                Reason::Count => offer(OfferKind::Count),
                _ => Self::Resign,
            },
            Event::TookBack { .. } => offer(OfferKind::Takeback),
            Event::Rematched { terms, .. } => Self::Offer {
                kind: OfferKind::Rematch,
                setup: terms.as_deref().map(RematchSetup::write),
            },
            Event::Renamed { side, name } => Self::Name {
                side: *side,
                name: name.as_ref().map(Name::to_string).unwrap_or_default(),
            },
            _ => return None,
        })
    }

    fn command(self, room: &Room) -> Result<Command> {
        let turn_id = room.turn_id();
        Ok(match self {
            Self::Move { kind, pit } => {
                let action = Action::new(kind, pit)
                    .ok_or_else(|| Error::BadRequest("the pit does not suit the kind".into()))?;
                if room.computer_to_move().is_some() {
                    Command::ComputerMove { turn_id, action }
                } else {
                    let action = Ok(action);
                    Command::Move { turn_id, action }
                }
            }
            Self::Resign => Command::Resign,
            Self::Flag => Command::Flag,
            Self::Offer { kind, setup } => RematchSetup::command(kind, setup)?,
            Self::Name { side, name } => Command::Rename {
                side: Some(side),
                name: Name::new(&name)?,
            },
        })
    }

    fn decide(self, room: &Room, maker: TokenHash, date: Timestamp, now: Uptime) -> Result<Event> {
        let context = Context {
            sender: Some(maker),
            now,
            date,
            ..Context::default()
        };
        room.decide(self.command(room)?, context)?
            .ok_or_else(|| Error::BadRequest("it changes nothing".into()))
    }
}
