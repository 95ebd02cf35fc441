//! Watches a room's clocks, and ends its game when a flag has really fallen.

use std::time::Duration;

use siembra_table::room::{Clock, Command, OfferKind, Status};
use siembra_table::time::Uptime;
use tokio::time::{Instant, sleep};

use super::RoomActor;
use super::audience::Audience;
use crate::error::Result;
use crate::live::actor::Actor;
use crate::store::SILENCE;

/// The least wait for a flag, so that one that cannot be stored is not retried in a tight loop.
const FLAG_RETRY: Duration = Duration::from_millis(200);

/// How often a flag that waits for word of the mover's node asks again, and the most times.
const NODE_POLL: Duration = Duration::from_millis(100);
const NODE_POLLS: usize = 50;

const SHORT_OF_TIME_MS: u32 = 10_000;

/// Whether it may accept a rematch, whose terms can start a clock in a room that has had none.
pub(super) fn may_bring_a_clock(command: &Command) -> bool {
    match command {
        Command::Answer { kind, accept, .. } => *accept && *kind == OfferKind::Rematch,
        Command::OfferRematch(_) => true,
        _ => false,
    }
}

impl RoomActor {
    /// Stores a flag that has fallen, or a warning that it soon will. It asks the store for the time
    /// first, in case the player's time went on an outage.
    pub(super) async fn settle_clock(&mut self) {
        let room = self.log.state();
        if room.clock().is_some() && room.status() == Status::Playing {
            // Boxed, so that a room with no clock does not carry its size.
            Box::pin(self.settle_running_clock()).await;
        }
    }

    async fn settle_running_clock(&mut self) {
        let uptime = &self.live.uptime;
        let is_overdue = self.deadline().is_some_and(|at| at <= uptime.now());
        if (is_overdue || uptime.is_stale())
            && uptime.stamp().await.is_ok()
            && let Ok(true) = self.is_flag_due().await
        {
            // If it is not stored now, the next alarm tries again.
            let _ = self.commit(None, Command::Flag).await;
        }
        if self
            .warning()
            .is_some_and(|at| at <= self.live.uptime.now())
        {
            let _ = self.commit(None, Command::Warn).await;
        }
    }

    /// Whether the mover's time has run out while they could have moved. If they were on another
    /// node, this waits until that node is heard from after the deadline, or is taken for dead.
    /// Requests wait too, since a move that comes meanwhile may turn out to be in time.
    async fn is_flag_due(&mut self) -> Result<bool> {
        let (live, id) = (self.live.clone(), self.log.id());
        for _ in 0..NODE_POLLS {
            self.follow_grace();
            let now = live.uptime.now();
            let flag = (self.grace.clock(self.log.state())).and_then(Clock::flag);
            let Some((mover, deadline)) = flag.filter(|&(_, deadline)| deadline <= now) else {
                return Ok(false);
            };
            let silence = match live.store.cluster() {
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
            if live.uptime.is_stale() {
                live.uptime.stamp().await?;
            }
            self.catch_up().await?;
        }
        Ok(false)
    }

    /// Whether a flag could fall before the other nodes had noticed this one's death.
    pub(super) fn is_short_of_time(&self) -> bool {
        let clock = self.grace.clock(self.log.state());
        let left = clock.map(|clock| clock.at(self.live.uptime.now()).left_ms);
        left.is_some_and(|left| left.south.min(left.north) < SHORT_OF_TIME_MS)
    }

    /// When a flag will fall unless something happens first.
    fn deadline(&self) -> Option<Uptime> {
        self.grace.clock(self.log.state())?.flag().map(|(_, at)| at)
    }

    fn warning(&self) -> Option<Uptime> {
        let room = self.log.state();
        room.warning_at(self.grace.clock(room)?)
    }

    pub(super) fn follow_grace(&mut self) {
        let (room, uptime) = (self.log.state(), &self.live.uptime);
        let presence = [self.audience.here(), self.audience.elsewhere()];
        if room.clock().is_some() && self.grace.follow(room, uptime, presence) {
            self.tell_clocks();
        }
    }

    pub(super) fn tell_clocks(&mut self) {
        self.audience.plan_to_tell_clocks();
        self.live.tell_tournament(self.view());
    }

    /// At once, because an alarm would first wait for the store.
    pub(super) fn tell_running_clock(&mut self) {
        if self.deadline().is_some() {
            self.follow_grace();
            self.tell_clocks();
            self.show(Audience::send_what_is_due);
        }
    }

    /// Keeps time running for this room's clock, and returns when to look at it next.
    pub(super) fn watch_clock(&self) -> Option<Instant> {
        let (deadline, uptime) = (self.deadline()?, &self.live.uptime);
        if !self.log.state().has_days() {
            uptime.run_until(deadline);
        }
        let next = self.warning().unwrap_or(deadline);
        Some(Instant::now() + next.since(uptime.now()).max(FLAG_RETRY))
    }
}
