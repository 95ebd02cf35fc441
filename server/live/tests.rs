//! What a socket cannot show quickly: timers on tokio's paused clock, and memory behind the store.

use std::time::Duration;

use serde_json::{Map, Value, json};
use siembra_core::{Action, Pit, Rules, Side};
use siembra_table::Machine;
use siembra_table::ids::{LinkId, TokenHash};
use siembra_table::room::{Clock, Command, Mode, OfferKind, Setting, TermsChange, TimeControl};
use tempfile::TempDir;
use tokio::time::{Instant, pause, resume, sleep};

use super::actor::{FEED, HEARTBEAT, IDLE};
use super::*;
use crate::limits::Address;

struct Table {
    live: Arc<Live>,
    link: LinkId,
    folder: TempDir,
}

struct Seated {
    room: RoomHandle,
    member: MemberId,
    feed: Feed,
}

pub(super) async fn live_on(store: Arc<dyn Store>) -> Arc<Live> {
    let uptime = UptimeClock::start(store.clone()).await.unwrap();
    let retention = Retention::open(store.clone(), None).await.unwrap();
    Live::new(
        store,
        Arc::new(Computer::new(1, 1 << 20)),
        uptime,
        Policy {
            has_typed_chat: true,
            alerts: crate::alerts::Queue::default(),
            retention,
            limits: Arc::new(Limits::new(&clap::Parser::parse_from(["siembra"]))),
            max_rooms: 200,
            build: String::new(),
        },
    )
}

impl Table {
    async fn new() -> Self {
        Self::of(Mode::Local, None).await
    }

    async fn of(mode: Mode, time_control: Option<TimeControl>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("rooms.db");
        let store = crate::store::open(path.to_str().unwrap()).await.unwrap();
        let live = live_on(store).await;
        let position = Rules::new("kalah", &Map::new()).unwrap().start(Side::South);
        let mut founding = Founding::new(mode, TokenHash::of("maker"), position);
        founding.time_control = time_control;
        let id = live.create(&founding).await.unwrap();
        Self {
            live,
            link: serde_json::from_value(json!(id)).unwrap(),
            folder,
        }
    }

    /// Joins, and reads the welcome.
    async fn sit(&self, live: &Arc<Live>) -> Seated {
        self.sit_as("maker", live).await
    }

    async fn sit_as(&self, token: &str, live: &Arc<Live>) -> Seated {
        let room = live.open(self.link, Address::EXEMPT).await.unwrap();
        let hello = Hello::of(Some(TokenHash::of(token)));
        let (member, feed) = (hello.member, RoomHandle::join(&room, hello).await.unwrap());
        let mut seated = Seated { room, member, feed };
        assert_eq!(seated.next().await["type"], "welcome");
        seated
    }
}

impl Seated {
    async fn next(&mut self) -> Value {
        match self.feed.recv().await.unwrap() {
            Outgoing::Text(frame) => serde_json::from_str(frame.text()).unwrap(),
            Outgoing::Behind => json!({"type": "behind"}),
            Outgoing::Deleted => json!({"type": "deleted"}),
        }
    }

    async fn play(&self, turn_id: u64, pit: i64) -> Result<()> {
        let command = Command::Move {
            turn_id,
            action: Pit::try_from(pit).map(Action::Sow),
        };
        self.act(command).await
    }

    async fn act(&self, command: Command) -> Result<()> {
        self.room.act_as(Some(self.member), command).await
    }

    async fn version(&self) -> u64 {
        self.room.read(|now| Ok(now.room.version())).await.unwrap()
    }
}

#[tokio::test]
async fn an_idle_room_leaves_memory_and_comes_back_whole() {
    let table = Table::new().await;
    let player = table.sit(&table.live).await;
    player.play(0, 2).await.unwrap();

    pause();
    sleep(IDLE * 3).await;
    assert_eq!(table.live.in_memory(), 1, "a room with a socket stays");
    player.room.leave(player.member).await;
    drop(player);
    sleep(IDLE * 2).await;
    assert_eq!(table.live.in_memory(), 0);
    resume();

    assert_eq!(table.sit(&table.live).await.version().await, 2);
}

#[tokio::test]
async fn a_quiet_room_sends_heartbeats() {
    let table = Table::new().await;
    let mut player = table.sit(&table.live).await;
    pause();
    for _ in 0..5 {
        let since = Instant::now();
        assert_eq!(
            player.next().await,
            json!({"type": "heartbeat", "version": 1})
        );
        assert!(since.elapsed().as_secs() <= HEARTBEAT.as_secs());
    }
}

#[tokio::test]
async fn a_reader_that_falls_behind_is_brought_to_the_present() {
    let table = Table::new().await;
    let mut player = table.sit(&table.live).await;
    for _ in 0..FEED * 2 {
        player.room.ping(player.member).await;
    }
    player.play(0, 2).await.unwrap();

    for _ in 1..FEED {
        assert_eq!(player.next().await["type"], "heartbeat");
    }
    assert_eq!(player.next().await["type"], "behind");
    assert!(player.feed.drain().is_empty());
    player.room.resync(player.member).await;
    assert_eq!(player.next().await["state"]["version"], 2);
}

#[tokio::test]
async fn a_move_on_stale_memory_catches_up_and_is_refused() {
    let table = Table::new().await;
    let elsewhere = live_on(table.live.store.clone()).await;
    let mut late = table.sit(&table.live).await;
    table.sit(&elsewhere).await.play(0, 2).await.unwrap();

    assert_eq!(late.play(0, 0).await.unwrap_err().code(), "stale_turn");
    assert_eq!(late.next().await["state"]["last_move"]["pit"], 2);
    assert_eq!(late.version().await, 2);
}

#[tokio::test]
async fn a_clock_starts_on_a_stamp_that_the_next_tick_can_follow() {
    let table = Table::of(Mode::Local, TimeControl::new(1.0, 0.0).ok()).await;
    let player = table.sit(&table.live).await;
    player.play(0, 0).await.unwrap();
    pause();
    sleep(Duration::from_millis(2700)).await;
    resume();
    player.play(1, 0).await.unwrap();

    // The store reads the real time, so a fresh stamp leaves out the pause.
    let started = table.live.uptime.now();
    table.live.uptime.stamp().await.unwrap();
    let jump = started.since(table.live.uptime.now());
    assert!(jump < Duration::from_secs(1), "time went back by {jump:?}");
}

#[tokio::test]
async fn a_room_that_is_too_busy_to_hear_that_a_stall_has_ended_hears_it_later() {
    let table = Table::of(Mode::Local, TimeControl::new(1.0, 0.0).ok()).await;
    let mut player = table.sit(&table.live).await;
    player.play(0, 0).await.unwrap();
    player.play(1, 0).await.unwrap();
    let (live, untold) = (&table.live, &mut Vec::new());
    live.tell_of_stall(true, untold);
    while player.next().await["clock"]["starts_in_ms"].as_u64() < Some(60_000) {}

    for room in &live.rooms.0 {
        while room.notify(RoomNotice::Refresh) {}
    }
    live.tell_of_stall(false, untold);
    player.version().await;
    live.tell_of_stall(false, untold);
    let wait = player.next().await["clock"]["starts_in_ms"].as_u64();
    assert!(wait.unwrap() < 60_000);
    assert!(untold.is_empty());
}

#[tokio::test]
async fn a_rematch_that_brings_the_first_clock_is_not_charged_for_the_quiet_before_it() {
    let with_days = Command::OfferRematch(Box::new(TermsChange {
        time_control: Setting::ChangedTo(TimeControl::of_days(1.0).ok()),
        ..TermsChange::default()
    }));
    let answer = Command::Answer {
        kind: OfferKind::Rematch,
        accept: true,
        as_of: None,
    };
    for acceptance in [answer, with_days.clone()] {
        let table = Table::of(Mode::Online, None).await;
        let maker = table.sit(&table.live).await;
        let (token, name) = (TokenHash::of("guest"), None);
        maker.room.act(Command::Sit { token, name }).await.unwrap();
        let guest = table.sit_as("guest", &table.live).await;
        maker.act(Command::Resign).await.unwrap();
        maker.act(with_days.clone()).await.unwrap();

        pause();
        sleep(Duration::from_mins(2)).await;
        resume();
        // The store reads the real time, so it must be told of those minutes.
        rusqlite::Connection::open(table.folder.path().join("rooms.db"))
            .and_then(|db| db.execute("UPDATE pulse SET at = at - 120000", []))
            .unwrap();
        guest.act(acceptance).await.unwrap();

        let (_, flag) = (guest.room.read(|now| Ok(now.room.clock())).await.unwrap())
            .and_then(Clock::flag)
            .unwrap();
        let left = flag.since(table.live.fresh_uptime().await.unwrap());
        assert_eq!((left.as_secs() + 30) / 60, 24 * 60);
    }
}

#[tokio::test]
async fn nodes_that_run_steadily_count_each_hour_once_and_expire_a_room_on_time() {
    let table = Table::new().await;
    let store = &table.live.store;
    let nodes = [table.live.clone(), live_on(store.clone()).await];
    store.side_tables().set_keep_days(1).await.unwrap();

    pause();
    let began = Instant::now();
    let gone = async {
        while store.count().await.unwrap() > 0 {
            sleep(Duration::from_mins(10)).await;
        }
    };
    tokio::select! {
        _ = async { tokio::join!(nodes[0].sweep(), nodes[1].sweep()) } => {}
        () = sleep(Duration::from_hours(48)) => {}
        () = gone => {}
    }
    let hours = began.elapsed().as_secs() / 3600;
    assert!((25..48).contains(&hours), "it went after {hours} hours");
}
