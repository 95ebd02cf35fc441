//! A room on the device. The worker has each event decided, stores it, and then has it followed.
//!
//! Its clocks run on the date, since no server is there to be down.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use siembra_core::{Action, Position, Sides, Strength};
use siembra_table::answers::{GameQuery, Handover, NewRoom, PositionToScore, Recent};
use siembra_table::ids::{RoomId, Token, WatchId};
use siembra_table::json::to_json;
use siembra_table::protocol::{ClientMessage, Presence, ServerMessage, Snapshot, State};
use siembra_table::room::{Command, Context, Event, Founding, Mode, Room, Seats};
use siembra_table::time::{Timestamp, Uptime};
use siembra_table::{Machine, Unreadable};

use crate::{Failure, Result, no_such_call, parse, read, written};

/// One version of the log, with its event as the server would store it.
#[derive(Serialize, Deserialize)]
struct Entry {
    at: Timestamp,
    json: String,
}

impl Entry {
    fn new(at: Timestamp, change: &impl Serialize) -> Self {
        let json = to_json(change);
        Self { at, json }
    }

    fn read<T: DeserializeOwned>(&self) -> Result<(Timestamp, T)> {
        let change = parse(&self.json).map_err(|why| match why {
            Unreadable::TooNew(unknown) => format!("this page does not know the log's {unknown}"),
            Unreadable::Damaged { .. } => "the room's log cannot be read".into(),
        });
        let change = change.map_err(|why| Failure::new("room_damaged", why))?;
        Ok((self.at, change))
    }
}

#[derive(Deserialize)]
pub(crate) struct Order {
    room: NewRoom,
    token: Token,
    seed: u64,
    now: Timestamp,
}

#[derive(Serialize)]
pub(crate) struct Founded {
    id: RoomId,
    watch_id: WatchId,
    seats: Seats,
    entry: Entry,
}

pub(crate) fn found(order: Order) -> Result<Founded> {
    let (id, maker) = (order.token.room_id(), order.token.hash());
    let founding = order.room.founding(maker, order.seed)?;
    if founding.mode == Mode::Online {
        let why = "a game by link is played on the server";
        return Err(Failure::new("bad_request", why));
    }
    Ok(Founded {
        id,
        watch_id: id.watch_id(),
        entry: Entry::new(order.now, &founding),
        seats: Room::new(founding, order.now).seats_of(Some(maker)),
    })
}

#[derive(Deserialize)]
pub(crate) struct Log {
    token: Token,
    entries: Vec<Entry>,
}

impl Log {
    fn founding(&self) -> Result<(Timestamp, Founding)> {
        let empty = || Failure::new("room_damaged", "the room's log is empty");
        self.entries.first().ok_or_else(empty)?.read()
    }

    fn events(&self) -> impl Iterator<Item = Result<(Timestamp, Event)>> {
        self.entries.iter().skip(1).map(Entry::read)
    }
}

/// What the questions about a room may carry.
#[derive(Deserialize)]
struct Details {
    now: Timestamp,
    /// The page's, for a welcome.
    #[serde(default)]
    build: String,
    /// What is to be decided. With neither, it is whether a flag has fallen.
    message: Option<ClientMessage>,
    choice: Option<Choice>,
    /// What is to be followed.
    entry: Option<Entry>,
    /// What is to be handed over.
    log: Option<Log>,
    query: Option<GameQuery>,
}

/// What the computer is to think about.
#[derive(Serialize, Deserialize)]
pub(crate) struct ComputerTurn {
    pub(crate) turn_id: u64,
    pub(crate) position: Position,
    pub(crate) strength: Strength,
}

/// What it has chosen.
#[derive(Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) turn_id: u64,
    pub(crate) action: Action,
}

/// What will happen in the room if the player does nothing.
#[derive(Serialize)]
struct Due {
    turn: Option<ComputerTurn>,
    flag_at: Option<Uptime>,
}

pub(crate) struct OpenRoom {
    token: Token,
    room: Room,
}

impl OpenRoom {
    pub(crate) fn open(log: Log) -> Result<Self> {
        let (at, founding) = log.founding()?;
        let mut room = Room::new(founding, at);
        for event in log.events() {
            let (at, event) = event?;
            room.apply(event, at);
        }
        let token = log.token;
        Ok(Self { token, room })
    }

    pub(crate) fn answer(&mut self, question: &str, body: &str) -> Result<String> {
        let mut details: Details = read(body)?;
        let query = details.query.take().unwrap_or_default();
        let (room, now) = (&self.room, details.now);
        match question {
            "state" => written(&self.state(now)),
            "moves" => written(&query.moves(room)?),
            "history" => written(&query.history(room)?()),
            "record" => written(&query.record(room)?()),
            "recent" => written(&Recent::from(room)),
            "hint" => written(&PositionToScore::for_a_hint(room)?),
            "due" => written(&self.due()),
            "welcome" => Ok(self.welcome(now, &details.build)),
            "decide" => written(&self.decide(details)?),
            "follow" => self.follow(&details.entry.ok_or_else(no_such_call)?, now),
            "handover" => {
                let log = details.log.ok_or_else(no_such_call)?;
                let (founding, board) = (log.founding()?, room.game().board());
                let events = log.events().collect::<Result<Vec<_>>>()?;
                written(&Handover::write(&log.token, &founding, &events, board, now))
            }
            _ => Err(no_such_call()),
        }
    }

    fn state(&self, now: Timestamp) -> State {
        State::from(Snapshot {
            room: &self.room,
            watch_id: self.token.room_id().watch_id(),
            now: Uptime(now.0),
            clock: self.room.clock(),
            // Nothing expires here.
            keep_days: 0,
            build: "",
        })
    }

    fn welcome(&self, now: Timestamp, build: &str) -> String {
        let token = Some(self.token.hash());
        let presence = Presence {
            connected: Sides::from_fn(|_| true),
            ..Presence::default()
        };
        let welcome = ServerMessage::Welcome {
            seats: self.room.seats_of(token),
            key: self.room.key_of(token),
            state: &self.state(now),
            presence,
            chat: Some(Vec::new()),
            build,
            tournament_id: None,
        };
        welcome.encode()
    }

    fn due(&self) -> Due {
        let room = &self.room;
        let turn = room.computer_to_move().map(|strength| ComputerTurn {
            turn_id: room.turn_id(),
            position: room.game().position().clone(),
            strength,
        });
        let flag_at = room.clock().and_then(|clock| Some(clock.flag()?.1));
        Due { turn, flag_at }
    }

    /// The entry to store, if anything changes.
    fn decide(&self, details: Details) -> Result<Option<Entry>> {
        let command = match (details.message, details.choice) {
            (Some(message), _) => message.command()?,
            (_, Some(Choice { turn_id, action })) => {
                Some(Command::ComputerMove { turn_id, action })
            }
            _ => Some(Command::Flag),
        };
        let context = Context {
            sender: Some(self.token.hash()),
            now: Uptime(details.now.0),
            date: details.now,
            ..Context::default()
        };
        let event = command.map_or(Ok(None), |command| self.room.decide(command, context))?;
        Ok(event.map(|event| Entry::new(details.now, &event)))
    }

    /// Folds in a stored entry, and gives the update that tells of it.
    fn follow(&mut self, entry: &Entry, now: Timestamp) -> Result<String> {
        let (at, event) = entry.read()?;
        let movement = &self.room.news(&event);
        self.room.apply(event, at);
        let state = &self.state(now);
        Ok(ServerMessage::Update { state, movement }.encode())
    }
}
