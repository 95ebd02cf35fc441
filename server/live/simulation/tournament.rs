//! Seeded runs of a tournament whose server dies between any two writes, or loses their answers.

use std::sync::Arc;

use fastrand::Rng;
use siembra_core::Side;
use siembra_table::Machine;
use siembra_table::ids::RoomId;
use siembra_table::room::{self, Name, Status, TimeControl};
use siembra_table::samples::{founding, token};
use siembra_table::tournament::{
    Change, Command, Event, Format, Founding, GameOutcome, Plan, RoomNews, Tournament, Winner,
};
use tempfile::TempDir;

use super::dice;
use super::faulty::Faulty;
use crate::error::Result;
use crate::limits::Address;
use crate::live::tests::live_on;
use crate::live::{Hello, Live, RoomHandle, TournamentActor};
use crate::store::{Reading, Store};

pub(super) struct World {
    pub(super) store: Arc<Faulty>,
    pub(super) live: Arc<Live>,
    pub(super) id: RoomId,
}

impl World {
    pub(super) async fn new(store: Arc<Faulty>, founding: Founding, players: usize) -> Self {
        let (live, id) = (live_on(store.clone()).await, founding.tournament);
        live.create_tournament(founding).await.unwrap();
        let world = Self { store, live, id };
        for player in 1..=players {
            let (token, name, by) = (token(player), Name::required("Ana").unwrap(), None);
            world.act(Command::Join { token, name, by }).await.unwrap();
        }
        world
    }

    pub(super) async fn restart(&mut self) {
        self.live.close().await;
        self.store.close().await;
        self.store = Arc::new(self.store.reopen().await);
        self.live = live_on(self.store.clone()).await;
    }

    pub(super) async fn act(&self, command: Command) -> Result<()> {
        self.live
            .open::<TournamentActor>(self.id.into(), Address::EXEMPT)
            .await?
            .act(command)
            .await
    }

    async fn state(&self) -> Tournament {
        let handle = self
            .live
            .open::<TournamentActor>(self.id.into(), Address::EXEMPT)
            .await
            .unwrap();
        handle.read(|it| Ok(it.clone())).await.unwrap()
    }

    /// One thing that the organiser or a player does next. It may well fail.
    async fn step(&self, now: &Tournament, rng: &mut Rng) -> Result<()> {
        let (by, round) = (token(0), now.round());
        let running = now.rooms().filter(|(_, game, _)| !game.is_decided());
        let Some((_, game, id)) = rng.choice(running.collect::<Vec<_>>()) else {
            return self
                .act(Command::Start {
                    by,
                    round: round + 1,
                })
                .await;
        };
        let change = match rng.u8(..11) {
            0 => Change::Count {
                round,
                number: game.number,
            },
            1 => Change::Result {
                round,
                number: game.number,
                winner: rng.choice([Winner::Draw, Winner::Nobody]),
                forfeit: false,
                if_playing: false,
            },
            2 => Change::Rename {
                player: game.south,
                name: format!("Bo {}", now.version()),
            },
            3 => Change::ShowCode { shown: rng.bool() },
            _ => {
                let room: RoomHandle = self.live.open(id.into(), Address::EXEMPT).await?;
                let hello = Hello::of(Some(token(game.south.into())));
                room.join(hello).await?;
                return room.act_as(Some(hello.member), room::Command::Resign).await;
            }
        };
        self.act(Command::Change { by, change }).await
    }

    /// Every game that is due has its room, which tells the same story as the tournament.
    pub(super) async fn audit(&self) -> Tournament {
        // Any request of the organiser's has the rooms of earlier rounds told at once.
        let (by, change) = (token(0), Change::Joining { open: true });
        self.act(Command::Change { by, change }).await.unwrap();
        let now = self.state().await;
        for (_, game, id) in now.rooms() {
            let room = self.live.read_room(id).await.expect("a room is missing");
            assert_eq!(
                room.game().outcome().map(|it| it.winner),
                game.outcome().map(GameOutcome::winner)
            );
            assert!(
                room.fixture()
                    .unwrap()
                    .players
                    .is_like(&now.lineup(game).unwrap())
            );
            assert_eq!(
                room.seats_of(Some(token(game.south.into()))).sides().next(),
                Some(Side::South)
            );
        }
        assert_eq!(self.store.count().await.unwrap(), 1 + now.rooms().count());
        now
    }
}

async fn run(seed: u64) {
    println!("seed {seed}");
    let (mut rng, folder) = (Rng::with_seed(seed), TempDir::new().unwrap());
    let store = Arc::new(Faulty::open(&folder.path().join("rooms.db")).await);
    let mut founding = founding(Plan {
        format: rng.choice([Format::Swiss, Format::RoundRobin]),
        rounds: Some(3),
        two_games: Some(rng.bool()),
    });
    founding.time_control = TimeControl::new(5.0, 0.0).ok().filter(|_| rng.bool());
    let mut world = World::new(store, founding, rng.usize(4..8)).await;

    let mut now = world.audit().await;
    while now.status() != Status::Finished {
        if rng.bool() {
            world.store.die_after(rng.i64(0..3));
        } else {
            world.store.arm(dice::fault(&mut rng));
        }
        let _ = world.step(&now, &mut rng).await;
        world.restart().await;
        if now.founding().time_control.is_some() && rng.u8(..8) == 0 {
            // Flags fall while nobody is connected.
            world.store.skip_hours(1);
            world.live.uptime.stamp().await.unwrap();
        }
        now = world.audit().await;
    }

    let Ok(Reading::Entries(entries)) = world
        .store
        .read(world.id.watch_id().of_tournament(), 1)
        .await
    else {
        panic!("the log cannot be read");
    };
    let (mut paired, mut decided) = (0, 0);
    for entry in entries {
        match serde_json::from_str(&entry.json).unwrap() {
            Event::Paired { .. } => paired += 1,
            Event::Reported { rooms, .. } => {
                let is_end = |(_, news): &&(u16, RoomNews)| matches!(news, RoomNews::Ended(_));
                decided += rooms.iter().filter(is_end).count();
            }
            _ => {}
        }
    }
    assert_eq!((paired, decided), (3, now.rooms().count()));
}

#[tokio::test]
async fn no_round_room_or_result_is_lost_or_doubled() {
    let runs = std::env::var("SIEMBRA_SIMULATIONS").map_or(10, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        run(seed).await;
    }
}
