//! Seeded runs of a season that runs by itself, on a server that dies between any two writes.
//! Nobody opens a tournament to help it on: all that happens there is the doing of the waking.

use std::sync::Arc;

use fastrand::Rng;
use siembra_core::{Action, Pit};
use siembra_table::Machine;
use siembra_table::ids::{JoinCode, RoomId};
use siembra_table::room::{self, Status, TimeControl};
use siembra_table::samples::{founding, token};
use siembra_table::tournament::{Change, Command, Format, Plan, Tournament, Winner};
use tempfile::TempDir;

use super::dice;
use super::faulty::Faulty;
use super::tournament::World;
use crate::error::Result;
use crate::limits::Address;
use crate::live::log::Log;
use crate::live::{Hello, RoomHandle, TournamentHandle};

const ROUNDS: u16 = 4;

/// Never comes to a board.
const DEAD: u16 = 1;

impl World {
    async fn stored(&self, id: RoomId) -> Tournament {
        let log = Log::load(&self.live.store, id.watch_id().of_tournament());
        log.await.unwrap().into_state()
    }

    fn arm(&self, rng: &mut Rng) {
        match rng.u8(..3) {
            0 => self.store.die_after(rng.i64(0..3)),
            1 => drop(self.store.arm(dice::fault(rng))),
            _ => {}
        }
    }

    async fn resign(&self, room: RoomId, player: u16) -> Result<()> {
        let room: RoomHandle = self.live.open(room.into(), Address::EXEMPT).await?;
        let hello = Hello::of(Some(token(player.into())));
        room.join(hello).await?;
        room.act_as(Some(hello.member), room::Command::Resign).await
    }

    /// The living play their games, and those of the dead are lost on time.
    async fn play_to_the_end(&mut self, rng: &mut Rng) -> Tournament {
        let (by, round) = (token(0), 1);
        self.act(Command::Start { by, round }).await.unwrap();
        for _ in 0..200 {
            self.restart().await;
            let now = self.stored(self.id).await;
            if now.status() == Status::Finished {
                return self.audit().await;
            }
            self.arm(rng);
            let mut is_idle = true;
            for (_, game, room) in now.rooms().filter(|(_, game, _)| !game.is_decided()) {
                if game.south != DEAD && game.north != Some(DEAD) {
                    is_idle &= self.resign(room, game.south).await.is_err();
                } else if game.south != DEAD {
                    let _ = self.move_once(room, game.south).await;
                }
            }
            if is_idle {
                self.store.skip_hours(19);
            }
            let _ = self.live.uptime.stamp().await;
            let _ = self.live.wake_what_is_due().await;
        }
        panic!("it is stuck: {:?}", self.stored(self.id).await);
    }

    async fn move_once(&self, room: RoomId, player: u16) -> Result<()> {
        let room: RoomHandle = self.live.open(room.into(), Address::EXEMPT).await?;
        let hello = Hello::of(Some(token(player.into())));
        room.join(hello).await?;
        // With three seeds, the first pit gives no extra turn.
        let action = Pit::try_from(0).map(Action::Sow);
        let first = room::Command::Move { turn_id: 0, action };
        room.act_as(Some(hello.member), first).await
    }

    async fn make_next(&self) -> Result<RoomId> {
        let finished: TournamentHandle = self.live.open(self.id.into(), Address::EXEMPT).await?;
        let code = JoinCode::draw(|| fastrand::u32(..));
        let next = finished.read(|it| Ok(it.founding_of_next(token(0), code)?));
        let made = (self.live).create_next(&finished, next.await?, Address::EXEMPT);
        Ok(made.await?.tournament)
    }
}

fn totals(tournament: &Tournament) -> Vec<(u16, u32)> {
    let table = tournament.season(&tournament.scorecards()).into_iter();
    let mut totals: Vec<_> = table.map(|it| (it.player.id, it.halves)).collect();
    totals.sort_unstable();
    totals
}

async fn run(seed: u64) {
    println!("seed {seed}");
    let (mut rng, folder) = (Rng::with_seed(seed), TempDir::new().unwrap());
    let store = Arc::new(Faulty::open(&folder.path().join("rooms.db")).await);
    let mut founding = founding(Plan {
        format: Some(Format::Swiss),
        rounds: Some(ROUNDS),
        two_games: Some(rng.bool()),
    });
    founding.break_seconds = Some([0, 30][rng.usize(..2)]);
    founding.time_control = [TimeControl::new(5.0, 0.0), TimeControl::of_days(1.0)][rng.usize(..2)]
        .clone()
        .ok();
    let mut world = World::new(store, founding, 6).await;

    let first = world.play_to_the_end(&mut rng).await;
    assert_eq!(first.round(), ROUNDS);
    assert!(first.game_of(DEAD).is_none(), "the dead are still paired");

    let next = loop {
        world.arm(&mut rng);
        let made = world.make_next().await;
        world.restart().await;
        if let Ok(next) = made {
            break next;
        }
    };
    assert_eq!(totals(&world.stored(next).await), totals(&first));

    // A correction reaches the next tournament, even if the server dies once it is stored.
    world.store.die_after(rng.i64(1..4));
    let (round, number, winner) = (1, 1, Some(Winner::Draw));
    let (forfeit, if_playing) = (false, false);
    let (by, change) = (
        token(0),
        Change::Result {
            round,
            number,
            winner,
            forfeit,
            if_playing,
        },
    );
    world.act(Command::Change { by, change }).await.unwrap();
    world.restart().await;
    world.live.wake_what_is_due().await.unwrap();
    let corrected = world.stored(world.id).await;
    assert_ne!(totals(&corrected), totals(&first));
    assert_eq!(totals(&world.stored(next).await), totals(&corrected));
    assert_eq!((corrected.next(), corrected.wake_at()), (Some(next), None));
}

#[tokio::test]
async fn a_season_runs_by_itself_and_adds_up() {
    let runs = std::env::var("SIEMBRA_SIMULATIONS").map_or(6, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        run(seed).await;
    }
}
