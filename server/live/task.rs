//! A room's task. It takes one request at a time: decide, store, then tell everyone.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use siembra_core::Sides;
use siembra_table::Machine;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::protocol::ServerMessage;
use siembra_table::room::{Clock, Command, Context, Refusal, Room, Seats, Status};
use siembra_table::time::{Timestamp, Uptime};
use tokio::time::{Instant, sleep, sleep_until};

use super::audience::Audience;
use super::grace::Grace;
use super::handle::{Request, Requests};
use super::opponent::Opponent;
use super::peers::RoomSummary;
use super::unseen::Unseen;
use super::{Feed, Hello, MemberId, Rooms};
use crate::error::{Error, Result};
use crate::limits::{Address, Permit};
use crate::live::log::{Log, Tell};
use crate::metrics::METRICS;
use crate::store::SILENCE;
use crate::system::{WallClock, lock};

/// How long a room with nobody in it stays in memory: enough for a reload or a change of network.
pub(super) const IDLE: Duration = Duration::from_secs(30);

/// The least wait for a flag, so that one that cannot be stored is not retried in a tight loop.
const FLAG_RETRY: Duration = Duration::from_millis(200);

/// How often a flag that waits for word of the mover's node asks again, and the most times.
const NODE_POLL: Duration = Duration::from_millis(100);
const NODE_POLLS: usize = 50;

/// A room with no more changes than this takes little more memory than its sockets, and counts against no share.
const SHORT_LOG: usize = 1000;

const SHORT_OF_TIME_MS: u32 = 10_000;

pub(super) async fn run(
    rooms: Arc<Rooms>,
    id: WatchId,
    (opener, mut place): (Address, Option<Box<Permit>>),
    mut requests: Requests,
    summary: Arc<Mutex<RoomSummary>>,
) {
    let ended = async {
        let load = Box::pin(Log::load(&*rooms.store, id));
        let mut task = RoomTask::new(&rooms, load.await?, opener);
        let changes = usize::try_from(task.log.state().version()).unwrap_or(usize::MAX);
        match &mut place {
            Some(place) if changes > SHORT_LOG => place.resize(changes),
            _ => place = None,
        }
        // A fault must cost a room only its memory: the next visitor loads it afresh.
        let served = AssertUnwindSafe(task.serve(&mut requests, &summary)).catch_unwind();
        served.await.unwrap_or(Err(Error::Stopping))
    };
    if let Err(error) = ended.await {
        // Later visitors try the store afresh. Those who are already here learn the cause.
        rooms.live.remove(&id);
        while let Some(request) = requests.recv().await {
            request.refuse(error.clone());
        }
    }
}

struct RoomTask<'a> {
    rooms: &'a Rooms,
    log: Log<'a, Room>,
    audience: Audience,
    opponent: Opponent<'a>,
    unseen: Unseen,
    grace: Grace,
    /// That of the player who came or acted last, or else of whoever opened the room. The thinking
    /// and the alerts that follow are theirs.
    last_player: Address,
    idle_at: Instant,
}

impl<'a> RoomTask<'a> {
    fn new(rooms: &'a Rooms, log: Log<'a, Room>, opener: Address) -> Self {
        Self {
            rooms,
            audience: Audience::new(log.state().computer()),
            opponent: Opponent::new(&rooms.computer),
            log,
            unseen: Unseen::default(),
            grace: Grace::default(),
            last_player: opener,
            idle_at: Instant::now() + IDLE,
        }
    }

    /// Runs until the room is idle or the server stops. An error means that memory no longer matches the store.
    ///
    /// Each piece of work is boxed, so that a room that only waits does not carry its size.
    async fn serve(&mut self, requests: &mut Requests, summary: &Mutex<RoomSummary>) -> Result<()> {
        let elsewhere = lock(&self.rooms.elsewhere).get(&self.log.id()).copied();
        self.audience.set_elsewhere(elsewhere.unwrap_or_default());
        let mut alarm = pin!(sleep_until(self.next_alarm()));
        loop {
            if let Some(cause) = self.log.lost() {
                if matches!(cause, Error::RoomNotFound) {
                    self.audience.dismiss();
                }
                return Err(cause.clone());
            }
            tokio::select! {
                request = requests.recv() => match request.map(|request| *request) {
                    Some(Request::Close) | None => return Ok(()),
                    Some(request) => Box::pin(self.handle(request)).await,
                },
                command = self.opponent.next_move() => {
                    // Nobody waits for the answer. If the move is not stored, it thinks again.
                    if let Some(command) = command {
                        let _ = Box::pin(self.commit(None, command)).await;
                    }
                }
                () = &mut alarm => {
                    Box::pin(self.settle_clock()).await;
                    let (queue, id) = (&self.rooms.policy.alerts, self.log.id());
                    self.unseen.pass_on_what_is_due(queue, self.last_player, id, self.log.state());
                    if self.idle_at <= Instant::now() {
                        if self.rooms.retire(self.log.id(), requests) {
                            return Ok(());
                        }
                        self.idle_at = Instant::now() + IDLE;
                    }
                    let now = self.rooms.snapshot(&self.log, &self.grace);
                    self.audience.send_what_is_due(now);
                }
            }
            let (here, elsewhere) = (self.audience.here(), self.audience.elsewhere());
            let version = self.log.state().version();
            let now = RoomSummary {
                version,
                here,
                elsewhere,
            };
            let before = std::mem::replace(&mut *lock(summary), now);
            if before.here.connected != here.connected && self.is_short_of_time() {
                self.rooms.urgent_presence.notify_one();
            }
            let room = self.log.state();
            self.opponent.attend(
                room,
                here.connected[room.maker()].then_some(self.last_player),
            );

            // An alarm that rings early is harmless, so most moves leave the timer alone.
            let next = self.next_alarm();
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    fn next_alarm(&mut self) -> Instant {
        self.unseen.follow(self.log.state());
        self.follow_grace();
        let others = [self.watch_clock(), self.unseen.next_due()];
        let next = self.idle_at.min(self.audience.next_due());
        others.into_iter().flatten().fold(next, Instant::min)
    }

    /// A reply that cannot be sent has nobody waiting for it.
    async fn handle(&mut self, request: Request) {
        if request.is_visit() {
            self.idle_at = Instant::now() + IDLE;
        }
        if request.involves_clock() {
            self.settle_clock().await;
        }
        if request.only_reads()
            && self.log.is_shared()
            && let Err(error) = self.catch_up().await
        {
            return request.refuse(error);
        }
        match request {
            Request::Join(member, hello, address, reply) => {
                let joined = self.join(member, hello).await;
                if joined.is_ok() && hello.token.is_some() {
                    self.last_player = address;
                }
                drop(reply.send(joined));
            }
            Request::Leave(member) => self.audience.remove(member),
            Request::Act(member, command, address, reply) => {
                let sender = member.and_then(|member| self.audience.token_of(member));
                let committed = self.commit(sender, command).await;
                if committed.is_ok() {
                    self.last_player = address;
                }
                drop(reply.send(committed));
            }
            Request::Delete(member, reply) => drop(reply.send(self.delete(member).await)),
            Request::Ping(member) => {
                let version = self.log.state().version();
                self.audience
                    .send(member, &ServerMessage::Heartbeat { version });
            }
            Request::Seen(member, version) => {
                let seats = self.log.state().seats_of(self.audience.token_of(member));
                self.unseen.see(seats, version);
            }
            Request::Resync(member) => {
                let now = self.rooms.snapshot(&self.log, &self.grace);
                self.audience.resync(member, now);
            }
            Request::Read(read) => read(Ok(self.rooms.snapshot(&self.log, &self.grace))),
            Request::Refresh => drop(self.catch_up().await),
            Request::Appended(version, entry) => {
                let tell = announcer(self.rooms, self.log.id(), &self.grace, &mut self.audience);
                drop(self.log.follow(version, &entry, tell).await);
            }
            Request::Elsewhere(presence) => self.audience.set_elsewhere(presence),
            Request::Close => {}
        }
    }

    async fn join(&mut self, member: MemberId, hello: Hello) -> Result<Feed> {
        let seats = self.log.state().seats_of(hello.token);
        if hello.token.is_some() && seats == Seats::NONE {
            return Err(Refusal::BadToken.into());
        }
        if self.audience.is_crowded(seats) {
            return Err(Error::RoomCrowded);
        }
        if self
            .log
            .state()
            .seat_request()
            .is_some_and(|request| seats.holds(request.side))
        {
            // If it cannot be dropped, it still cannot be granted while they are here.
            let connected = Sides::from_fn(|side| seats.holds(side));
            let _ = self
                .commit_with(None, Command::DropRequest, connected)
                .await;
        }
        if self.log.state().awaits(seats) {
            // If it cannot be stored, they still count as having come while they are here.
            let _ = self.commit(hello.token, Command::Arrive).await;
        }
        let feed = self.audience.add(member, hello, seats);
        self.follow_grace();
        let now = self.rooms.snapshot(&self.log, &self.grace);
        self.audience.welcome(member, now);
        Ok(feed)
    }

    async fn delete(&mut self, member: MemberId) -> Result<()> {
        self.log
            .state()
            .check_maker(self.audience.token_of(member))?;
        self.log.delete().await?;
        self.rooms.stored.release();
        Ok(())
    }

    async fn commit(&mut self, sender: Option<TokenHash>, command: Command) -> Result<()> {
        let (connected, asked_at) = (self.audience.presence().connected, self.rooms.uptime.now());
        let is_move = matches!(command, Command::Move { .. });
        let committed = self.commit_with(sender, command, connected).await;
        if is_move && matches!(committed, Err(Error::Store(_))) {
            self.grace
                .forgive_refusal(asked_at, self.rooms.uptime.now());
            self.tell_clocks();
        }
        committed
    }

    async fn commit_with(
        &mut self,
        sender: Option<TokenHash>,
        command: Command,
        connected: Sides<bool>,
    ) -> Result<()> {
        // A time from before an outage would be stored, and charged to the next player.
        if self.log.state().clock().is_some() && self.rooms.uptime.is_stale() {
            self.rooms.uptime.stamp().await?;
        }
        self.follow_grace();
        let (rooms, grace) = (self.rooms, &self.grace);
        let decide = |room: &Room| {
            let context = Context {
                sender,
                now: rooms.uptime.now(),
                clock: grace.clock(room),
                date: Timestamp::now(),
                connected,
            };
            Ok(room.decide(command.clone(), context)?)
        };
        let tell = announcer(rooms, self.log.id(), grace, &mut self.audience);
        if !self.log.commit(decide, tell).await? {
            return Ok(());
        }
        if command.is_move() {
            METRICS.moves.inc();
        } else if matches!(command, Command::FreeSeat | Command::Revoke(_)) {
            let (id, tokens) = (self.log.id(), self.log.state().tokens());
            rooms.policy.alerts.keep_only(self.last_player, id, tokens);
        }
        Ok(())
    }

    async fn catch_up(&mut self) -> Result<bool> {
        let tell = announcer(self.rooms, self.log.id(), &self.grace, &mut self.audience);
        self.log.catch_up(tell).await
    }

    /// Stores a flag that has fallen. It asks the store for the time first, in case the player's
    /// time went on an outage.
    async fn settle_clock(&mut self) {
        let (room, uptime) = (self.log.state(), &self.rooms.uptime);
        if room.clock().is_none() || room.status() != Status::Playing {
            return;
        }
        let is_overdue = self.deadline().is_some_and(|at| at <= uptime.now());
        if (is_overdue || uptime.is_stale())
            && uptime.stamp().await.is_ok()
            && let Ok(true) = self.is_flag_due().await
        {
            // If it is not stored now, the next alarm tries again.
            let _ = self.commit(None, Command::Flag).await;
        }
    }

    /// Whether the mover's time has run out while they could have moved. If they were on another
    /// node, this waits until that node is heard from after the deadline, or is taken for dead.
    /// Requests wait too, since a move that comes meanwhile may turn out to be in time.
    async fn is_flag_due(&mut self) -> Result<bool> {
        let (rooms, id) = (self.rooms, self.log.id());
        for _ in 0..NODE_POLLS {
            self.follow_grace();
            let now = rooms.uptime.now();
            let flag = (self.grace.clock(self.log.state())).and_then(Clock::flag);
            let Some((mover, deadline)) = flag.filter(|&(_, deadline)| deadline <= now) else {
                return Ok(false);
            };
            let silence = match rooms.store.cluster() {
                Some(cluster) => cluster.silence(id, mover).await?,
                None => None,
            };
            let Some(silence) = silence.filter(|&silence| now - silence < deadline) else {
                return Ok(true);
            };
            if silence > SILENCE {
                let is_back = self.audience.here().connected[mover];
                self.grace.forgive_early(now - silence, now, is_back);
                self.tell_clocks();
                return Ok(self.deadline().is_some_and(|deadline| deadline <= now));
            }
            sleep(NODE_POLL).await;
            if rooms.uptime.is_stale() {
                rooms.uptime.stamp().await?;
            }
            self.catch_up().await?;
        }
        Ok(false)
    }

    /// Whether a flag could fall before the other nodes had noticed this one's death.
    fn is_short_of_time(&self) -> bool {
        let clock = self.grace.clock(self.log.state());
        let left = clock.map(|clock| clock.at(self.rooms.uptime.now()).left_ms);
        left.is_some_and(|left| left.south.min(left.north) < SHORT_OF_TIME_MS)
    }

    /// When a flag will fall unless something happens first.
    fn deadline(&self) -> Option<Uptime> {
        self.grace.clock(self.log.state())?.flag().map(|(_, at)| at)
    }

    fn follow_grace(&mut self) {
        let (room, uptime) = (self.log.state(), &self.rooms.uptime);
        let presence = [self.audience.here(), self.audience.elsewhere()];
        if room.clock().is_some() && self.grace.follow(room, uptime, presence) {
            self.tell_clocks();
        }
    }

    fn tell_clocks(&mut self) {
        self.audience.plan_to_tell_clocks();
        let now = self.rooms.snapshot(&self.log, &self.grace);
        self.rooms.tell_tournament(now);
    }

    /// Keeps time running for this room's clock, and returns when to look at it next.
    fn watch_clock(&self) -> Option<Instant> {
        let (deadline, uptime) = (self.deadline()?, &self.rooms.uptime);
        uptime.run_until(deadline);
        Some(Instant::now() + deadline.since(uptime.now()).max(FLAG_RETRY))
    }
}

fn announcer(
    rooms: &Rooms,
    id: WatchId,
    grace: &Grace,
    audience: &mut Audience,
) -> impl Tell<Room> {
    move |room: &Room, before, news| {
        let now = rooms.snapshot_of(id, room, grace);
        // First, so that whoever hears of a game's end finds it in the tournament too.
        rooms.tell_tournament(now);
        audience.announce(now, before, &news);
    }
}
