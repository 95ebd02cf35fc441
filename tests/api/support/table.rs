//! A game under way, and the rooms that most tests ask for.

use serde_json::{Value, json};

use super::{Room, Server, Socket};

pub fn kalah() -> Value {
    json!({"game": "kalah", "first": "south"})
}

pub fn pallankuzhi() -> Value {
    json!({"game": "pallankuzhi", "first": "south"})
}

/// South's only move, pit 5, wins by 25 to 23.
pub fn kalah_last_move() -> Value {
    json!({"game": "kalah", "position": {
        "pits": {"south": [0, 0, 0, 0, 0, 1], "north": [0, 3, 0, 0, 0, 0]},
        "stores": {"south": 24, "north": 20},
        "turn": "south",
    }})
}

#[track_caller]
pub fn number(value: &Value) -> u64 {
    let Some(number) = value.as_u64() else {
        panic!("{value} is not a whole number")
    };
    number
}

pub fn any_legal_pit(state: &Value, rng: &mut fastrand::Rng) -> u64 {
    number(rng.choice(state["legal"].as_array().unwrap()).unwrap())
}

/// An online room with both players connected.
pub struct Table {
    pub room: Room,
    pub north_token: String,
    pub south: Socket,
    pub north: Socket,
}

impl Server {
    pub async fn table(&self, body: &Value) -> Table {
        let room = self.make_room(body).await;
        let north_token = self.sit(&room.id).await;
        Table {
            south: self.join(&room.id, &room.token).await,
            north: self.join(&room.id, &north_token).await,
            room,
            north_token,
        }
    }
}

impl Table {
    /// The side to move sows `pit`. Returns the update.
    pub async fn play(&mut self, pit: u64) -> Value {
        if self.south.state["board"]["turn"] == "south" {
            self.south.sow(pit).await;
        } else {
            self.north.sow(pit).await;
        }
        self.hear().await
    }

    /// The next update, which both players must hear alike.
    pub async fn hear(&mut self) -> Value {
        let update = self.south.expect("update").await;
        assert_eq!(self.north.expect("update").await, update);
        update
    }

    /// Asserts that the room is as both players last heard.
    pub async fn expect_unchanged(&mut self, server: &Server) {
        self.south.expect_nothing_new().await;
        self.north.expect_nothing_new().await;
        assert_eq!(server.state(&self.room.id).await, self.south.state);
    }
}
