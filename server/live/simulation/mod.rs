//! Seeded runs of a live room over SQLite, with failing writes, duplicates, disconnects and
//! restarts. After every step, the viewers, memory and the store must tell one story.

mod dice;
mod faulty;
mod season;
mod tournament;
mod viewer;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};
use siembra_core::Side;
use siembra_table::ids::{LinkId, TokenHash, WatchId};
use siembra_table::protocol::State;
use siembra_table::room::{Command, Founding, Room};
use siembra_table::{LogKind, Machine};
use tempfile::TempDir;

use self::faulty::{Fault, Faulty};
use self::viewer::{Seen, Viewer, timeless};
use super::tests::live_on;
use super::{Live, RoomActor};
use crate::error::Result;
use crate::limits::Address;
use crate::live::log::Log;
use crate::store::{Reading, Store};

const STEPS: usize = 150;

struct World {
    rng: Rng,
    store: Arc<Faulty>,
    live: Arc<Live>,
    link: LinkId,
    id: WatchId,
    viewers: Vec<Viewer>,
    seen: Seen,
    _folder: TempDir,
}

impl World {
    async fn new(founding: &Founding, rng: Rng) -> Self {
        let folder = TempDir::new().unwrap();
        let store = Arc::new(Faulty::open(&folder.path().join("rooms.db")).await);
        let live = live_on(store.clone()).await;
        let id = live.create(founding).await.unwrap();
        Self {
            rng,
            store,
            live,
            link: serde_json::from_value(json!(id)).unwrap(),
            id: id.watch_id(),
            viewers: Vec::new(),
            seen: BTreeMap::new(),
            _folder: folder,
        }
    }

    async fn step(&mut self, room: &Room) {
        match self.rng.u8(..100) {
            0..2 => self.restart().await,
            2 => {
                // Once warns a player who has a day, and twice is too much.
                self.store.skip_hours(19);
                self.live.uptime.stamp().await.unwrap();
            }
            3..13 if !self.viewers.is_empty() => {
                let at = self.rng.usize(..self.viewers.len());
                self.viewers.swap_remove(at).leave().await;
            }
            13..17 => drop(self.connect(None).await),
            _ => {
                let (sender, command) = dice::command(&mut self.rng, room);
                self.attempt(room, sender, command).await;
            }
        }
    }

    /// Sends a command, perhaps into a fault, and perhaps twice.
    async fn attempt(&mut self, room: &Room, sender: Option<TokenHash>, command: Command) {
        let is_move = matches!(command, Command::Move { .. });
        let fault = dice::fault(&mut self.rng);
        // Connecting may set the computer off, and the fault is not meant for its move.
        self.viewer_for(sender, &command).await;
        let before = self.settle().await;
        if before.version() != room.version() {
            return;
        }

        self.store.arm(fault);
        let first = self.send(sender, command.clone()).await;
        let struck = fault.filter(|_| self.store.arm(None).is_none());
        let is_in_doubt = struck == Some(Fault::AfterAndUnreadable);
        if first.is_err() && !is_in_doubt {
            let stored = self
                .live
                .store
                .version(self.id, LogKind::Room)
                .await
                .unwrap();
            assert_eq!(stored, before.version(), "refused, yet stored: {command:?}");
        }
        if struck == Some(Fault::Before) {
            assert!(first.is_err(), "granted, yet not stored: {command:?}");
        }

        if is_in_doubt && self.rng.bool() {
            self.restart().await;
        } else if is_in_doubt || self.rng.u8(..4) == 0 {
            let second = self.send(sender, command.clone()).await;
            let was_played = is_move && (first.is_ok() || is_in_doubt);
            assert!(!was_played || second.is_err(), "played twice: {command:?}");
        }
    }

    async fn send(&mut self, sender: Option<TokenHash>, command: Command) -> Result<()> {
        match self.viewer_for(sender, &command).await {
            Some(at) => self.viewers[at].act(command).await,
            None => {
                self.live
                    .open::<RoomActor>(self.link, Address::EXEMPT)
                    .await?
                    .act(command)
                    .await
            }
        }
    }

    /// The sender's socket, unless the command goes over HTTP or the token holds no seat.
    async fn viewer_for(&mut self, sender: Option<TokenHash>, command: &Command) -> Option<usize> {
        if matches!(command, Command::Sit { .. } | Command::AskForSeat(_)) {
            return None;
        }
        match self.viewers.iter().position(|it| it.token == sender) {
            Some(at) => Some(at),
            None => self.connect(sender).await.ok(),
        }
    }

    async fn connect(&mut self, token: Option<TokenHash>) -> Result<usize> {
        let room = self
            .live
            .open::<RoomActor>(self.link, Address::EXEMPT)
            .await?;
        self.viewers.push(Viewer::join(room, token).await?);
        Ok(self.viewers.len() - 1)
    }

    async fn restart(&mut self) {
        self.live.close().await;
        for mut viewer in self.viewers.drain(..) {
            viewer.hear_all(&mut self.seen);
        }
        self.store.close().await;
        self.store = Arc::new(self.store.reopen().await);
        self.live = live_on(self.store.clone()).await;
    }

    /// Lets the computer finish, and checks that every viewer has the room as it is in memory.
    async fn settle(&mut self) -> Room {
        let handle = self
            .live
            .open::<RoomActor>(self.link, Address::EXEMPT)
            .await
            .unwrap();
        loop {
            let now = handle.read(|now| Ok((now.room.clone(), json!(State::from(now)))));
            let (room, state) = now.await.unwrap();
            let is_maker = |it: &&mut Viewer| room.seats_of(it.token).holds(room.maker());
            let maker = self.viewers.iter_mut().find(is_maker);
            if let Some(maker) = maker.filter(|_| room.computer_to_move().is_some()) {
                maker.hear_one(&mut self.seen).await;
                continue;
            }
            let state = timeless(state);
            for viewer in &mut self.viewers {
                viewer.hear_all(&mut self.seen);
                viewer.check(&room, &state);
            }
            return room;
        }
    }

    /// Folds the stored log, and finds in it every state that anyone saw. Returns its event kinds.
    async fn audit(&self) -> BTreeSet<String> {
        let Ok(Reading::Entries(entries)) = self.store.read(self.id, 0).await else {
            panic!("the log cannot be read");
        };
        let last_seen = self.seen.keys().next_back().unwrap();
        assert!(*last_seen <= entries.len() as u64, "a seen change is lost");

        let mut room = Room::new(
            serde_json::from_str(&entries[0].json).unwrap(),
            entries[0].at,
        );
        let mut kinds = BTreeSet::new();
        for entry in &entries[1..] {
            room.apply(serde_json::from_str(&entry.json).unwrap(), entry.at);
            if let Some(seen) = self.seen.get(&room.version()) {
                assert_eq!(seen["board"], json!(room.game().board()));
                assert_eq!(seen["turn_id"], room.turn_id());
            }
            kinds.insert(match serde_json::from_str(&entry.json).unwrap() {
                Value::Object(event) => event.keys().next().unwrap().clone(),
                bare => bare.to_string(),
            });
        }
        kinds
    }
}

async fn run(seed: u64) -> BTreeSet<String> {
    println!("seed {seed}");
    // The computer draws its own seeds from this thread's generator.
    fastrand::seed(seed);
    let rng = Rng::with_seed(seed);
    let founding = Founding::sample(seed.try_into().unwrap(), dice::token(0));
    let mut world = World::new(&founding, rng).await;
    let mut room = world.settle().await;
    for _ in 0..STEPS {
        world.step(&room).await;
        room = world.settle().await;
        let seeds = room
            .game()
            .position()
            .rules()
            .start(Side::South)
            .board()
            .total();
        assert_eq!(room.game().board().total(), seeds);
        let reloaded = Log::<Room>::load(&world.live.store, world.id)
            .await
            .unwrap();
        assert_eq!(*reloaded.state(), room);
        let sleepers = world.live.store.side_tables().next_to_wake().await.unwrap();
        assert_eq!(sleepers.first().map(|it| it.wake_at), room.wake_at());
    }
    world.audit().await
}

/// `SIEMBRA_SIMULATIONS` sets the number of seeds, for a longer search.
#[tokio::test]
async fn viewers_memory_and_the_store_agree_through_every_fault() {
    let usual = 4 * siembra_core::GAMES.len() as u64;
    let runs = std::env::var("SIEMBRA_SIMULATIONS").map_or(usual, |runs| runs.parse().unwrap());
    let mut kinds = BTreeSet::new();
    for seed in 0..runs {
        kinds.append(&mut run(seed).await);
    }
    assert_eq!(kinds.len(), 19, "some kind of event never arose: {kinds:?}");
}
