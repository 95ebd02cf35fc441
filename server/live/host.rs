//! A room's task. It takes one request at a time: decide, store, then tell everyone.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until};

use super::audience::Audience;
use super::handle::{Request, Requests};
use super::herald::Herald;
use super::log::Log;
use super::opponent::Opponent;
use super::peers::Report;
use super::{Feed, MemberId, Rooms, lock};
use crate::error::{Error, Result};
use crate::ids::{TokenHash, WatchId};
use crate::metrics::METRICS;
use crate::protocol::{Move, ServerMessage, Snapshot};
use crate::room::{COMPUTER, Command, Context, MAKER, Refusal, Seats, Status};
use crate::store::{Appended, StoreError};

/// How long a room with nobody in it stays in memory: enough for a reload or a change of network.
pub(super) const IDLE: Duration = Duration::from_secs(30);

/// How often a command is decided again after the store turned out to be ahead of memory.
const MAX_ATTEMPTS: usize = 8;

/// A room that has missed more events than this jumps to the present instead of showing each.
const RETOLD_EVENTS: usize = 32;

/// The least wait for a flag, so that one that cannot be stored is not retried in a tight loop.
const FLAG_RETRY: Duration = Duration::from_millis(200);

pub(super) async fn run(
    rooms: Arc<Rooms>,
    id: WatchId,
    mut requests: Requests,
    report: Arc<Mutex<Report>>,
) {
    let ended = match Log::load(&*rooms.store, id).await {
        Ok(log) => {
            // A fault must cost a room only its memory: the next visitor loads it afresh.
            let mut host = Host::new(&rooms, log);
            let served = AssertUnwindSafe(host.serve(&mut requests, &report))
                .catch_unwind()
                .await;
            served.unwrap_or(Err(Error::Stopping))
        }
        Err(error) => Err(error),
    };
    if let Err(error) = ended {
        // Later visitors try the store afresh. Those who are already here learn the cause.
        rooms.live.remove(&id);
        while let Some(request) = requests.recv().await {
            request.refuse(error.clone());
        }
    }
}

struct Host<'a> {
    rooms: &'a Rooms,
    log: Log<'a>,
    audience: Audience,
    opponent: Opponent<'a>,
    idle_at: Instant,
}

impl<'a> Host<'a> {
    fn new(rooms: &'a Rooms, log: Log<'a>) -> Self {
        Self {
            rooms,
            audience: Audience::new(log.room().level().map(|_| COMPUTER)),
            opponent: Opponent::new(&rooms.computer),
            log,
            idle_at: Instant::now() + IDLE,
        }
    }

    /// Runs until the room is idle or the server stops. An error means that memory no longer matches the store.
    async fn serve(&mut self, requests: &mut Requests, report: &Mutex<Report>) -> Result<()> {
        let elsewhere = lock(&self.rooms.elsewhere).get(&self.log.id()).copied();
        self.audience.set_elsewhere(elsewhere.unwrap_or_default());
        let mut alarm = pin!(sleep_until(self.idle_at));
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
                    Some(request) => {
                        if request.is_visit() {
                            self.idle_at = Instant::now() + IDLE;
                        }
                        if request.involves_clock() {
                            self.settle_clock().await;
                        }
                        self.handle(request).await;
                    }
                },
                command = self.opponent.next_move() => {
                    // Nobody waits for the answer. If the move is not stored, it thinks again.
                    if let Some(command) = command {
                        let _ = self.commit(None, command).await;
                    }
                }
                () = &mut alarm => {
                    self.settle_clock().await;
                    if self.idle_at <= Instant::now() {
                        if self.rooms.retire(self.log.id(), requests) {
                            return Ok(());
                        }
                        self.idle_at = Instant::now() + IDLE;
                    }
                    self.audience.send_what_is_due(self.log.room().version());
                }
            }
            let (here, elsewhere) = (self.audience.here(), self.audience.elsewhere());
            let version = self.log.room().version();
            *lock(report) = Report {
                version,
                here,
                elsewhere,
            };
            self.opponent.attend(self.log.room(), here.connected[MAKER]);

            // An alarm that rings early is harmless, so most moves leave the timer alone.
            let next = self.idle_at.min(self.audience.next_due());
            let next = self.watch_clock().map_or(next, |flag| flag.min(next));
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    /// A reply that cannot be sent has nobody waiting for it.
    async fn handle(&mut self, request: Request) {
        if request.only_reads()
            && let Err(error) = self.catch_up_if_shared().await
        {
            return request.refuse(error);
        }
        match request {
            Request::Join(member, token, reply) => drop(reply.send(self.join(member, token))),
            Request::Leave(member) => self.audience.remove(member),
            Request::Act(member, command, reply) => {
                let sender = member.and_then(|member| self.audience.token_of(member));
                let _ = reply.send(self.commit(sender, command).await);
            }
            Request::Delete(member, reply) => drop(reply.send(self.delete(member).await)),
            Request::Ping(member) => {
                let version = self.log.room().version();
                self.audience
                    .send(member, &ServerMessage::Heartbeat { version });
            }
            Request::Resync(member) => self.herald().resync(member),
            Request::Read(read) => read(Ok(self.herald().snapshot)),
            Request::Refresh => drop(self.catch_up().await),
            Request::Elsewhere(presence) => self.audience.set_elsewhere(presence),
            Request::Close => {}
        }
    }

    fn herald(&mut self) -> Herald<'_> {
        Herald {
            snapshot: Snapshot {
                room: self.log.room(),
                watch_id: self.log.id(),
                now: self.rooms.stopwatch.now(),
                keep_days: self
                    .rooms
                    .policy
                    .retention
                    .days(self.log.room().has_started()),
            },
            audience: &mut self.audience,
            build: &self.rooms.policy.build,
        }
    }

    fn join(&mut self, member: MemberId, token: Option<TokenHash>) -> Result<Feed> {
        let seats = self.log.room().seats_of(token);
        if token.is_some() && seats == Seats::NONE {
            return Err(Refusal::BadToken.into());
        }
        if self.audience.is_crowded(seats) {
            return Err(Error::RoomCrowded);
        }
        let feed = self.audience.add(member, token, seats);
        self.herald().welcome(member);
        Ok(feed)
    }

    async fn delete(&mut self, member: MemberId) -> Result<()> {
        self.log
            .room()
            .check_maker(self.audience.token_of(member))?;
        self.log.delete().await?;
        let _ = (self.rooms.stored).fetch_update(Relaxed, Relaxed, |rooms| rooms.checked_sub(1));
        Ok(())
    }

    async fn commit(&mut self, sender: Option<TokenHash>, command: Command) -> Result<()> {
        // A time from before an outage would be stored, and charged to the next player.
        if self.log.room().clock().is_some() && self.rooms.stopwatch.is_stale() {
            self.rooms.stopwatch.stamp().await?;
        }
        for _ in 0..MAX_ATTEMPTS {
            let context = Context {
                sender,
                now: self.rooms.stopwatch.now(),
                connected: self.audience.presence().connected,
            };
            let decision = match self.log.room().decide(command.clone(), context) {
                Ok(Some(decision)) => decision,
                // Only an append proves that memory was current, and this answer makes none.
                _ if self.catch_up_if_shared().await? => continue,
                unchanged => return unchanged.map(drop).map_err(Error::from),
            };
            let cause = Move::causing(&decision.event);
            let before = self.log.room().version();
            if self.log.append(decision.event).await? == Appended::Stored {
                METRICS.moves.inc_by(cause.is_some().into());
                self.herald().announce(before, cause, &decision.steps);
                return Ok(());
            }
            self.catch_up().await?;
        }
        Err(StoreError::new("the room is changing too fast").into())
    }

    /// Applies and announces what was stored elsewhere. Says whether there was any.
    async fn catch_up(&mut self) -> Result<bool> {
        let (before, missed) = (self.log.room().version(), self.log.missed().await?);
        if missed.len() > RETOLD_EVENTS {
            for event in missed {
                self.log.apply(event);
            }
            self.herald().announce(before, None, &[]);
        } else {
            for (version, event) in (before..).zip(missed) {
                let (cause, steps) = (Move::causing(&event), self.log.room().steps_of(&event));
                self.log.apply(event);
                self.herald().announce(version, cause, &steps);
            }
        }
        Ok(self.log.room().version() > before)
    }

    async fn catch_up_if_shared(&mut self) -> Result<bool> {
        Ok(self.rooms.store.cluster().is_some() && self.catch_up().await?)
    }

    /// Stores a flag that has fallen. It asks the store for the time first, in case the player's
    /// time went on an outage.
    async fn settle_clock(&mut self) {
        let (room, stopwatch) = (self.log.room(), &self.rooms.stopwatch);
        if room.clock().is_none() || room.status() != Status::Playing {
            return;
        }
        let is_overdue = room.deadline().is_some_and(|at| at <= stopwatch.now());
        if (is_overdue || stopwatch.is_stale()) && stopwatch.stamp().await.is_ok() {
            // If it is not stored now, the next alarm tries again.
            let _ = self.commit(None, Command::Flag).await;
        }
    }

    /// Keeps time running for this room's clock, and returns when to look at it next.
    fn watch_clock(&self) -> Option<Instant> {
        let (deadline, stopwatch) = (self.log.room().deadline()?, &self.rooms.stopwatch);
        stopwatch.run_until(deadline);
        Some(Instant::now() + deadline.since(stopwatch.now()).max(FLAG_RETRY))
    }
}
