//! What is particular to a tournament in memory. Between requests it follows its rooms.

mod attendance;
mod earlier;
mod games;
mod season;
mod wall;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use siembra_table::Machine;
use siembra_table::ids::{Access, JoinCode, RoomId};
use siembra_table::protocol::{ClientMessage, Snapshot};
use siembra_table::room::{Refusal, Room};
use siembra_table::time::Timestamp;
use siembra_table::tournament::{Command, Founding, GameProgress, Tournament};
use tokio::time::Instant;

use self::attendance::Attendance;
use self::earlier::EarlierRooms;
use self::games::{Games, ProgressByGame};
use self::wall::{Viewer, Wall};
use super::actor::{Actor, Feed, Handle, Hello, MemberId, Members, Registry, Shared, Visitor};
use crate::error::{Error, Result};
use crate::limits::{Address, Limits, Pool, Rate};
use crate::live::Live;
use crate::live::log::Log;
use crate::system::{WallClock, lock, random};

/// How often the wall is sent the boards that have changed.
const TICK: Duration = Duration::from_millis(100);

/// How often the store is asked what other nodes, or an operator, have done, and the organiser is
/// told who is away.
const CHECK: Duration = Duration::from_millis(500);

/// How often the rooms are asked afresh, in case one has been deleted or has failed.
const ASK_AGAIN: Duration = Duration::from_secs(10);

/// A result can make a second game due, whose room is then made, and counted if all is over.
const PASSES: usize = 6;

pub(crate) type TournamentHandle = Handle<TournamentActor>;

impl Live {
    /// Gives the tournament as it is stored. One that is there already is left as it is.
    pub(crate) async fn create_tournament(&self, mut founding: Founding) -> Result<Tournament> {
        let (log_id, tables) = (
            founding.tournament.watch_id().of_tournament(),
            self.store.side_tables(),
        );
        // One code in millions is taken, so a second draw is enough.
        if tables
            .holder_of_code(founding.code.clone())
            .await?
            .is_some()
        {
            founding.code = random::join_code();
        }
        let first = (Timestamp::now(), &founding);
        self.found::<Tournament>(log_id, first, self.policy.max_rooms)
            .await?;
        let stored: Tournament = Log::load(&self.store, log_id).await?.into_state();
        tables
            .put_code(stored.founding().code.clone(), log_id)
            .await?;
        tracing::info!(tournament = ?founding.tournament, "made a tournament");
        Ok(stored)
    }

    /// The tournament that has this code, whether or not it can be joined.
    pub(crate) async fn find_tournament(
        self: &Arc<Self>,
        code: JoinCode,
        address: Address,
    ) -> Result<RoomId> {
        let log_id = self.store.side_tables().holder_of_code(code).await?;
        let ids = [(log_id.ok_or(Error::NoSuchCode)?, Access::Play)];
        let found: TournamentHandle = self.open_first(&ids, address).await?;
        found.read(|it| Ok(it.id())).await
    }

    /// A tournament's room, read from the store and not kept in memory.
    pub(crate) async fn read_room(&self, id: RoomId) -> Result<Room> {
        Ok(Log::load(&self.store, id.watch_id()).await?.into_state())
    }

    /// Leaves word of a room's change for its tournament, if that is in memory. It never waits.
    pub(super) fn tell_tournament(&self, now: Snapshot) {
        let Some(fixture) = now.room.fixture() else {
            return;
        };
        let log_id = fixture.tournament.watch_id().of_tournament();
        if let Some(running) = self.tournaments.0.get(&log_id) {
            let progress = GameProgress::of(now.room, now.clock, fixture);
            lock(&running.shared)
                .reported
                .insert((fixture.round, fixture.game), progress);
        }
    }
}

/// What rooms leave for a tournament, and what it leaves for the exchange between nodes.
#[derive(Default)]
pub(crate) struct TournamentSummary {
    reported: ProgressByGame,
    attendance: Attendance,
}

pub(crate) struct TournamentActor {
    live: Arc<Live>,
    summary: Shared<Self>,
    log: Log<Tournament>,
    games: Games,
    earlier: EarlierRooms,
    wall: Wall,
    /// The version that the rooms are known to have followed.
    followed: u64,
    /// Whose share its rooms draw on: whoever started the round, or else opened the tournament.
    payer: Address,
    tick_due: Instant,
    check_due: Instant,
    ask_again_due: Instant,
    /// Whether the store has failed since the last check. Until the next it is left alone.
    has_failed: bool,
    /// Whether a round that is due has had to wait, which is logged once.
    is_held_up: bool,
}

impl Actor for TournamentActor {
    type Machine = Tournament;
    type Command = Command;
    type Notice = Infallible;
    type Member = Viewer;
    type Shared = TournamentSummary;
    type View<'a> = &'a Tournament;

    fn registry(live: &Live) -> &Registry<Self> {
        &live.tournaments
    }

    fn welcomes(limits: &Limits) -> &Pool {
        &limits.wall_welcomes
    }

    async fn hear(_: &TournamentHandle, _: MemberId, _: ClientMessage) -> Result<()> {
        Err(Error::bad_message("a tournament takes only hello and ping"))
    }

    fn new(live: Arc<Live>, log: Log<Tournament>, summary: Shared<Self>, opener: Address) -> Self {
        Self {
            games: Games::new(live.clone(), summary.clone()),
            live,
            summary,
            log,
            earlier: EarlierRooms::default(),
            wall: Wall::new(),
            followed: 0,
            payer: opener,
            tick_due: Instant::now(),
            check_due: Instant::now() + CHECK,
            ask_again_due: Instant::now() + ASK_AGAIN,
            has_failed: false,
            is_held_up: false,
        }
    }

    fn log(&self) -> &Log<Tournament> {
        &self.log
    }

    fn members(&mut self) -> &mut Members<Viewer> {
        &mut self.wall.viewers
    }

    fn view(&self) -> &Tournament {
        self.log.state()
    }

    fn version_sent(&self) -> u64 {
        self.wall.told.0
    }

    async fn bring_up_to_date(&mut self) -> Result<()> {
        self.catch_up_if_shared().await?;
        // What is stored can be shown even while nothing more can be.
        let _ = self.settle().await;
        let _ = self.pass_totals_on().await;
        Ok(())
    }

    async fn join(&mut self, hello: Hello, Visitor { access, address }: Visitor) -> Result<Feed> {
        let Hello { member, token, .. } = hello;
        if token.is_some_and(|token| self.log.state().holder_of(token).is_none()) {
            return Err(Refusal::BadToken.into());
        }
        let is_organiser = (hello.organiser).is_some_and(|it| self.log.state().is_organiser(it));
        self.wall.check_space(access)?;
        // It may have said `hello` before, with another token.
        self.leave(member);
        if let Some(token) = token {
            lock(&self.summary).attendance.arrive(token);
            if !hello.is_passive {
                // If it is not stored, the state goes on saying that they rest.
                let _ = self.commit(&Command::Arrive { token }).await;
            }
            if self.payer == Address::UNKNOWN {
                self.payer = address;
            }
        }
        let feed = self
            .wall
            .viewers
            .add(member, Viewer::new(token, access, is_organiser));
        self.resync(member).await;
        Ok(feed)
    }

    fn leave(&mut self, member: MemberId) {
        if let Some(token) = self.wall.viewers.remove(member).and_then(|it| it.token) {
            lock(&self.summary).attendance.leave(token);
        }
    }

    async fn resync(&mut self, member: MemberId) {
        let (state, build) = (
            (self.log.state(), self.live.uptime.now()),
            &self.live.policy.build,
        );
        let organiser = self.wall.viewers.get(member).filter(|it| it.is_organiser);
        let away = organiser.map(|_| self.away().into());
        self.wall.welcome(member, state, &self.games, away, build);
    }

    /// Returns once the change is stored, and the rooms have followed it.
    async fn act(&mut self, _: Option<MemberId>, command: Command, address: Address) -> Result<()> {
        // Another node may have seen a game end that this one has yet to hear of.
        if matches!(command, Command::Start { .. }) {
            self.ask_rooms_again();
        }
        self.catch_up_if_shared().await?;
        self.settle().await?;
        self.admit(&command, address)?;
        if self.commit(&command).await? && matches!(command, Command::Start { .. }) {
            self.payer = address;
        }
        if let Command::Change { change, .. } = &command
            && let Some((round, number, order)) = change.for_a_room()
            && round == self.log.state().round()
        {
            match self.games.tell(number, order).await {
                // To the organiser's page, that code would mean that the tournament is gone.
                Err(Error::RoomNotFound) => {
                    self.ask_rooms_again();
                    return Err(Refusal::NotAllowed("that game has been deleted").into());
                }
                told => told?,
            }
        }
        // The change is stored, so the rooms will follow it, if not now.
        let _ = self.settle().await;
        self.follow_earlier().await;
        // The totals that it has taken go on at the next check, so that one request waits for one tournament.
        if matches!(command, Command::Change { .. } | Command::PassedOn { .. }) {
            let _ = self.pass_totals_on().await;
        }
        Ok(())
    }

    async fn take_notice(&mut self, _: Infallible) {}

    fn follow_up(&mut self) -> Option<Instant> {
        Some(self.tick_due)
    }

    async fn wake(&mut self) {
        let now = Instant::now();
        if now < self.tick_due {
            return;
        }
        self.tick_due = now + TICK;
        if self.ask_again_due <= now {
            self.ask_again_due = now + ASK_AGAIN;
            self.ask_rooms_again();
        }
        // The store has logged any failure, and the next check tries again.
        let is_check_due = self.check_due <= now;
        if is_check_due {
            self.check_due = now + CHECK;
            self.has_failed = self.catch_up().await.is_err();
            if !self.has_failed {
                self.follow_earlier().await;
                let _ = self.pass_totals_on().await;
            }
        }
        self.has_failed = self.has_failed || self.settle().await.is_err();
        // The wall must hear that the clocks wait, just when the store is failing.
        self.games.take_reports(self.log.state());
        (self.wall).send_what_is_due((self.log.state(), self.live.uptime.now()), &mut self.games);
        if is_check_due && self.wall.has_an_organiser() {
            self.wall.tell_away(&self.away().into());
        }
    }

    fn has_work_left(&self) -> bool {
        !self.earlier.is_done()
    }
}

impl TournamentActor {
    /// Whatever fails is tried again at the next check.
    async fn follow_earlier(&mut self) {
        let followed = self
            .earlier
            .follow(&self.live, self.log.state(), self.payer);
        if let Ok(Some(as_of)) = followed.await {
            let _ = self.commit(&Command::Followed { as_of }).await;
        }
    }

    /// Counts what a command would add against its sender's share. A round's rooms count as if
    /// they were made one by one.
    fn admit(&self, command: &Command, address: Address) -> Result<()> {
        let (state, policy) = (self.log.state(), &self.live.policy);
        match *command {
            Command::Start { by, round } => {
                let rooms = state.rooms_needed(by, round)?;
                self.check_space(rooms)?;
                policy.limits.admit_many(Rate::NewRoom, address, rooms)?;
                policy.limits.admit_many(Rate::StoredRoom, address, rooms)
            }
            // The organiser can always add a player.
            Command::Join { by: None, .. } if state.decide(command.clone())?.is_some() => {
                policy.limits.admit_join(address, self.log.id())
            }
            _ => Ok(()),
        }
    }

    fn check_space(&self, rooms: usize) -> Result<()> {
        let space = (self.live.policy.max_rooms).saturating_sub(self.live.stored());
        (rooms <= space)
            .then_some(())
            .ok_or(Error::ServerFull("rooms"))
    }

    /// Begins or ends the break between two rounds. A round that has no space yet waits for it.
    async fn advance(&mut self) -> Result<()> {
        if self.log.state().is_in_a_break() && self.live.uptime.is_stale() {
            self.live.uptime.stamp().await?;
        }
        let (state, now) = (self.log.state(), self.live.uptime.now());
        let admit = || {
            let (rooms, limits) = (state.rooms_a_round(), &self.live.policy.limits);
            self.check_space(rooms)?;
            limits.admit_many(Rate::StoredRoom, self.payer, rooms)
        };
        if !state.is_due_to_advance(now) {
            return Ok(());
        }
        let refusal = state.break_ends().and_then(|_| admit().err());
        if let (Some(why), false) = (&refusal, self.is_held_up) {
            tracing::warn!(tournament = ?state.id(), %why, "a round cannot start yet");
        }
        self.is_held_up = refusal.is_some();
        if !self.is_held_up {
            self.commit(&Command::Advance { now }).await?;
        }
        Ok(())
    }

    async fn commit(&mut self, command: &Command) -> Result<bool> {
        let decide = |state: &Tournament| Ok(state.decide(command.clone())?);
        self.log.commit(decide, |_: &_, _, ()| {}).await
    }

    async fn catch_up(&mut self) -> Result<bool> {
        self.log.catch_up(|_: &_, _, ()| {}).await
    }

    async fn catch_up_if_shared(&mut self) -> Result<bool> {
        Ok(self.log.is_shared() && self.catch_up().await?)
    }

    fn ask_rooms_again(&mut self) {
        self.games.ask_rooms_again();
        self.followed = 0;
    }

    /// Records the rooms' results, and has the rooms follow the tournament, until neither has news.
    async fn settle(&mut self) -> Result<()> {
        for _ in 0..PASSES {
            let (round, rooms) = (self.log.state().round(), self.games.news(self.log.state()));
            if !rooms.is_empty() {
                self.commit(&Command::Record { round, rooms }).await?;
            }
            self.advance().await?;
            if self.followed == self.log.state().version() {
                break;
            }
            // A tournament that has been deleted must not make its rooms again.
            if self.games.lacks_a_room(self.log.state()) {
                self.catch_up().await?;
            }
            if round == self.log.state().round() {
                self.games.follow(self.log.state(), self.payer).await?;
                self.followed = self.log.state().version();
            }
        }
        Ok(())
    }
}
