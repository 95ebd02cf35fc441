//! The Kalah room in `colyseus/`, through as much of Colyseus's binary protocol as it needs.

use anyhow::{Context, Result, bail};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use serde_json::json;
use siembra_core::{Board, Pit, Position, Row, Side, Sides};
use tokio_tungstenite::tungstenite::Message;

use super::{Dialect, Peer, Room, View, answer};
use crate::client::{Client, http};

// The first byte of a message.
const JOIN: u8 = 10;
const DATA: u8 = 13;
const STATE: u8 = 14;
const PATCH: u8 = 15;

/// In a state or a patch, the next byte names the object that the changes after it are to.
const SWITCH: u8 = 0xff;

/// The two bits of a change's first byte that hold its operation. The rest name a field.
const OPERATION: u8 = 0xc0;

#[derive(Clone, Copy)]
pub enum Style {
    Schema,
    Broadcast,
}

pub struct Colyseus {
    url: String,
    style: Style,
    http: reqwest::Client,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_field_names, reason = "they are Colyseus's")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

impl Colyseus {
    pub fn new(url: &str, style: Style) -> Self {
        let (url, http) = (url.to_owned(), http());
        Self { url, style, http }
    }

    /// Reserves a place. The key is the path of its socket.
    async fn reserve(&self, route: &str) -> Result<Room> {
        let request = self.http.post(format!("{}/matchmake/{route}", self.url));
        let Reservation {
            process_id,
            room_id: id,
            session_id,
        } = answer(request.json(&json!({}))).await?;
        let key = format!("{process_id}/{id}?sessionId={session_id}");
        Ok(Room { id, key })
    }
}

#[async_trait]
impl Peer for Colyseus {
    async fn make_room(&self, _: &Position) -> Result<Room> {
        self.reserve(match self.style {
            Style::Schema => "create/schema",
            Style::Broadcast => "create/broadcast",
        })
        .await
    }

    async fn enter(&self, room: &Room, seat: Option<Side>) -> Result<Client> {
        let path = match seat {
            Some(Side::South) => room.key.clone(),
            _ => self.reserve(&format!("joinById/{}", room.id)).await?.key,
        };
        let mut client = Client::connect(&format!("{}/{path}", self.url), Game::default()).await?;
        client.receive().await?;
        client.send(vec![JOIN].into()).await?;
        client.next_view().await?;
        Ok(client)
    }
}

/// The server's `Game`, as far as this client has been told.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    holes: [u8; 14],
    turn: usize,
    turn_id: u32,
}

impl Game {
    fn patch(&mut self, mut bytes: &[u8]) -> Result<()> {
        let mut is_in_holes = false;
        while !bytes.is_empty() {
            bytes = match (is_in_holes, bytes[0] & !OPERATION, bytes) {
                (_, _, [SWITCH, object, rest @ ..]) => {
                    is_in_holes = *object != 0;
                    rest
                }
                (true, _, [_, hole @ ..14, seeds, rest @ ..]) => {
                    self.holes[usize::from(*hole)] = *seeds;
                    rest
                }
                // The id of the holes, and the last pit.
                (false, 0 | 3, [_, _, rest @ ..]) => rest,
                (false, 1, [_, turn, rest @ ..]) => {
                    self.turn = usize::from(*turn);
                    rest
                }
                (false, 2, [_, a, b, c, d, rest @ ..]) => {
                    self.turn_id = u32::from_le_bytes([*a, *b, *c, *d]);
                    rest
                }
                _ => bail!("cannot read the patch {bytes:02x?}"),
            };
        }
        Ok(())
    }

    fn view(&self) -> View {
        let row = |first| Row::try_from(self.holes[first..first + 6].to_vec()).expect("six pits");
        let (south, north) = (row(0), row(7));
        let mut board = Board::new(Sides { south, north }, Side::South);
        (board.stores.south, board.stores.north) = (self.holes[6], self.holes[13]);
        board.turn = Side::BOTH.get(self.turn).copied();
        let turn_id = self.turn_id.into();
        View { turn_id, board }
    }
}

fn data(name: &str, body: &impl Serialize) -> Message {
    let mut bytes = vec![DATA];
    rmp_serde::encode::write(&mut bytes, name).expect("a name is plain data");
    rmp_serde::encode::write_named(&mut bytes, body).expect("so is every body");
    bytes.into()
}

impl Dialect for Game {
    fn sow(&self, turn_id: u64, pit: Pit, _: &Board) -> Message {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Move {
            turn_id: u64,
            pit: Pit,
        }
        data("move", &Move { turn_id, pit })
    }

    fn rematch(&self, side: Side, _: u64, _: &Board) -> Option<Message> {
        (side == Side::South).then(|| data("rematch", &()))
    }

    fn read(&mut self, message: &Message) -> Result<View> {
        match &*message.clone().into_data() {
            [STATE | PATCH, changes @ ..] => self.patch(changes)?,
            [DATA, named @ ..] => {
                let body = named.strip_prefix(b"\xa6update").context("not an update")?;
                *self = rmp_serde::from_slice(body)?;
            }
            other => bail!("Colyseus sent {}", other.escape_ascii()),
        }
        Ok(self.view())
    }
}
