//! A game on a server. The client plays it by the rules too, and checks every answer.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::{Value, json};
use siembra_core::{Action, Board, Position, Rules, Side};

use crate::client::Client;
use crate::peers::{Peer, Room, Siembra};

pub fn start_of(game: &str, options: &Value) -> Position {
    let options = options.as_object().expect("options are an object");
    let rules = Rules::new(game, options).expect("these rules exist");
    rules.start(Side::South)
}

/// The one game that every peer plays.
pub fn kalah() -> Position {
    start_of("kalah", &json!({}))
}

pub struct Table {
    pub room: Room,
    /// South's and north's, or one for both.
    clients: Vec<Client>,
    position: Position,
    opener: Side,
    rng: Rng,
}

impl Table {
    /// The same `seed` gives the same games on every server.
    pub async fn for_two(peer: &dyn Peer, start: Position, seed: u64) -> Result<Self> {
        let room = peer.make_room(&start).await?;
        let south = peer.enter(&room, Some(Side::South)).await?;
        let north = peer.enter(&room, Some(Side::North)).await?;
        Ok(Self::new(room, vec![south, north], start, seed))
    }

    pub async fn on_one_device(siembra: &Siembra, start: Position, seed: u64) -> Result<Self> {
        let room = siembra.make(&start, json!({"mode": "local"})).await?;
        let client = siembra.enter(&room, Some(Side::South)).await?;
        Ok(Self::new(room, vec![client], start, seed))
    }

    pub fn new(room: Room, clients: Vec<Client>, position: Position, seed: u64) -> Self {
        Self {
            room,
            clients,
            position,
            opener: Side::South,
            rng: Rng::with_seed(seed),
        }
    }

    pub fn turn_id(&self) -> u64 {
        self.clients[0].turn_id
    }

    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Makes a random move, after a rematch if the game is over.
    pub async fn play_on(&mut self) -> Result<Duration> {
        if self.board().turn.is_none() {
            self.rematch().await?;
        }
        let action = self.rng.choice(self.position.actions());
        self.play(action.context("no legal move")?).await
    }

    /// As [`Self::play_on`], and then the mover's opponent says that they have seen it, as a page does.
    pub async fn play_on_as_pages(&mut self) -> Result<Duration> {
        let mover = self.board().turn.unwrap_or(self.opener.other());
        let time = self.play_on().await?;
        let opponent = self.client(mover.other());
        if let Some(seen) = opponent.dialect.seen() {
            opponent.send(seen).await?;
        }
        Ok(time)
    }

    fn client(&mut self, side: Side) -> &mut Client {
        let seat = usize::from(side == Side::North) % self.clients.len();
        &mut self.clients[seat]
    }

    /// Returns how long the move took to reach both players.
    pub async fn play(&mut self, action: Action) -> Result<Duration> {
        let (turn_id, pit) = (self.clients[0].turn_id, action.pit().context("no pit")?);
        let mover = self.board().turn.context("the game is over")?;
        self.position = self.position.play(action)?.position;

        let outcome = *self.board();
        let mover = self.client(mover);
        let message = mover.dialect.sow(turn_id, pit, &outcome);
        let sent = Instant::now();
        mover.send(message).await?;
        self.expect_board().await?;
        Ok(sent.elapsed())
    }

    async fn rematch(&mut self) -> Result<()> {
        self.opener = self.opener.other();
        self.position = self.position.rules().start(self.opener);
        for (client, side) in self.clients.iter_mut().zip(Side::BOTH) {
            let board = self.position.board();
            if let Some(message) = client.dialect.rematch(side, client.turn_id, board) {
                client.send(message).await?;
            }
        }
        self.expect_board().await
    }

    async fn expect_board(&mut self) -> Result<()> {
        for client in &mut self.clients {
            client.expect(self.position.board()).await?;
        }
        Ok(())
    }
}
