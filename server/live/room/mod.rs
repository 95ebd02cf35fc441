//! What is particular to a room in memory. For each command it decides, stores, and then tells everyone.

mod audience;
mod clocks;
mod grace;
mod opponent;
mod pending_alerts;

use std::sync::Arc;

use siembra_core::Sides;
use siembra_table::Machine;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::protocol::{ClientMessage, Presence, Snapshot};
use siembra_table::room::{Command, Context, Refusal, Room, Seats, Words};
use siembra_table::time::Timestamp;
use tokio::time::Instant;

use self::audience::{Audience, Member};
use self::clocks::may_bring_a_clock;
use self::grace::Grace;
use self::opponent::Opponent;
pub(super) use self::pending_alerts::OLDEST_CALL;
use self::pending_alerts::PendingAlerts;
use super::Live;
use super::actor::{Actor, Feed, Handle, Hello, MemberId, Members, Registry, Shared, Visitor};
use crate::error::{Error, Result};
use crate::limits::{Address, Limits, Pool};
use crate::live::log::{Log, Tell};
use crate::metrics::METRICS;
use crate::store::Entry;
use crate::system::{WallClock, lock};

pub(crate) type RoomHandle = Handle<RoomActor>;

pub(crate) enum RoomCommand {
    ForTheMachine(Command),
    Delete,
}

impl From<Command> for RoomCommand {
    fn from(command: Command) -> Self {
        Self::ForTheMachine(command)
    }
}

pub(crate) enum RoomNotice {
    /// A member's page has shown this version.
    Seen(MemberId, u64),
    /// The store may be ahead of memory.
    Refresh,
    /// Another node has stored this entry, as this version.
    Appended(u64, Entry),
    /// Who is in this room on the other nodes.
    Elsewhere(Presence),
    /// The uptime stands still, or has begun to run again.
    TellClocks,
    /// The computer has finished thinking, perhaps with no move.
    Thought(Option<Command>),
}

/// What a room's task last said of itself, so that the exchange between nodes need not wake every room to ask.
#[derive(Clone, Copy, Default)]
pub(crate) struct RoomSummary {
    pub(super) version: u64,
    pub(super) here: Presence,
    pub(super) elsewhere: Presence,
}

pub(crate) struct RoomActor {
    live: Arc<Live>,
    log: Log<Room>,
    summary: Shared<Self>,
    audience: Audience,
    opponent: Opponent,
    pending_alerts: PendingAlerts,
    grace: Grace,
    /// That of the player who came or acted last, or else of whoever opened the room. The thinking
    /// and the alerts that follow are theirs.
    last_player: Address,
}

impl Actor for RoomActor {
    type Machine = Room;
    type Command = RoomCommand;
    type Notice = RoomNotice;
    type Member = Member;
    type Shared = RoomSummary;
    type View<'a> = Snapshot<'a>;

    fn registry(live: &Live) -> &Registry<Self> {
        &live.rooms
    }

    fn welcomes(limits: &Limits) -> &Pool {
        &limits.room_welcomes
    }

    async fn hear(room: &RoomHandle, member: MemberId, message: ClientMessage) -> Result<()> {
        match message {
            ClientMessage::Seen { version } => room.notify(RoomNotice::Seen(member, version)).await,
            ClientMessage::DeleteRoom => room.act_as(Some(member), RoomCommand::Delete).await?,
            message => {
                if let Some(command) = message.command()? {
                    room.act_as(Some(member), command).await?;
                }
            }
        }
        Ok(())
    }

    fn new(live: Arc<Live>, log: Log<Room>, summary: Shared<Self>, opener: Address) -> Self {
        let mut audience = Audience::new(log.state().computer(), live.policy.has_typed_chat);
        let elsewhere = lock(&live.elsewhere).get(&log.id()).copied();
        audience.set_elsewhere(elsewhere.unwrap_or_default());
        Self {
            opponent: Opponent::new(live.computer.clone()),
            live,
            log,
            summary,
            audience,
            pending_alerts: PendingAlerts::default(),
            grace: Grace::default(),
            last_player: opener,
        }
    }

    fn log(&self) -> &Log<Room> {
        &self.log
    }

    fn members(&mut self) -> &mut Members<Member> {
        &mut self.audience.members
    }

    fn view(&self) -> Snapshot<'_> {
        snapshot(&self.live, self.log.id(), self.log.state(), &self.grace)
    }

    async fn bring_up_to_date(&mut self) -> Result<()> {
        self.settle_clock().await;
        if self.log.is_shared() {
            self.catch_up().await?;
        }
        Ok(())
    }

    async fn join(&mut self, hello: Hello, visitor: Visitor) -> Result<Feed> {
        let seats = self.log.state().seats_of(hello.token);
        if hello.token.is_some() && seats == Seats::NONE {
            return Err(Refusal::BadToken.into());
        }
        if self.audience.is_crowded(seats) {
            return Err(Error::RoomCrowded);
        }
        if (self.log.state().seat_request()).is_some_and(|request| seats.holds(request.side)) {
            // If it cannot be dropped, it still cannot be granted while they are here.
            let connected = Sides::from_fn(|side| seats.holds(side));
            let _ = (self.commit_with(None, Command::DropRequest, connected)).await;
        }
        if self.log.state().awaits(seats) {
            // If it cannot be stored, they still count as having come while they are here.
            let _ = self.commit(hello.token, Command::Arrive).await;
        }
        if hello.token.is_some() {
            self.last_player = visitor.address;
        }
        let feed = self.audience.add(hello, seats);
        self.follow_grace();
        self.show(|audience, now| audience.welcome(hello.member, now));
        Ok(feed)
    }

    fn leave(&mut self, member: MemberId) {
        self.audience.remove(member);
    }

    async fn resync(&mut self, member: MemberId) {
        self.settle_clock().await;
        self.show(|audience, now| audience.resync(member, now));
    }

    async fn act(
        &mut self,
        member: Option<MemberId>,
        command: RoomCommand,
        address: Address,
    ) -> Result<()> {
        let RoomCommand::ForTheMachine(command) = command else {
            return Box::pin(self.delete(member)).await;
        };
        if matches!(command, Command::Say(Words::Text(_))) && !self.live.policy.has_typed_chat {
            return Err(Error::NoTypedChat);
        }
        self.settle_clock().await;
        self.commit(self.audience.token_of(member), command).await?;
        self.last_player = address;
        Ok(())
    }

    async fn take_notice(&mut self, notice: RoomNotice) {
        match notice {
            RoomNotice::Seen(member, version) => {
                let token = self.audience.token_of(Some(member));
                let (queue, seats) = (&self.live.policy.alerts, self.log.state().seats_of(token));
                (self.pending_alerts).see(queue, self.log.id(), seats, version);
            }
            RoomNotice::Refresh => {
                self.settle_clock().await;
                let _ = self.catch_up().await;
            }
            RoomNotice::Appended(version, entry) => {
                self.settle_clock().await;
                let tell = announcer(&self.live, self.log.id(), &self.grace, &mut self.audience);
                let _ = self.log.follow(version, &entry, tell).await;
            }
            RoomNotice::Elsewhere(presence) => self.audience.set_elsewhere(presence),
            RoomNotice::TellClocks => self.tell_running_clock(),
            // If the move is not stored, it thinks again.
            RoomNotice::Thought(Some(command)) => drop(self.commit(None, command).await),
            RoomNotice::Thought(None) => {}
        }
    }

    async fn own_notice(&mut self) -> RoomNotice {
        RoomNotice::Thought(self.opponent.next_move().await)
    }

    fn follow_up(&mut self) -> Option<Instant> {
        let (here, elsewhere) = (self.audience.here(), self.audience.elsewhere());
        let room = self.log.state();
        let now = RoomSummary {
            version: room.version(),
            here,
            elsewhere,
        };
        let before = std::mem::replace(&mut *lock(&self.summary), now);
        if before.here.connected != here.connected && self.is_short_of_time() {
            self.live.urgent_presence.notify_one();
        }
        let maker = here.connected[room.maker()].then_some(self.last_player);
        self.opponent.attend(room, maker);
        self.pending_alerts.follow(room);
        self.follow_grace();
        let due = [
            self.watch_clock(),
            self.pending_alerts.next_due(),
            self.audience.presence_due(),
        ];
        due.into_iter().flatten().min()
    }

    async fn wake(&mut self) {
        self.settle_clock().await;
        let (queue, id, room) = (&self.live.policy.alerts, self.log.id(), self.log.state());
        (self.pending_alerts).pass_on_what_is_due(queue, self.last_player, id, room);
        self.show(Audience::send_what_is_due);
    }
}

impl RoomActor {
    /// Gives the audience the room as it now is.
    fn show(&mut self, show: impl FnOnce(&mut Audience, Snapshot)) {
        let now = snapshot(&self.live, self.log.id(), self.log.state(), &self.grace);
        show(&mut self.audience, now);
    }

    async fn delete(&mut self, member: Option<MemberId>) -> Result<()> {
        self.bring_up_to_date().await?;
        self.log
            .state()
            .check_maker(self.audience.token_of(member))?;
        self.log.delete().await?;
        self.live.stored.release();
        Ok(())
    }

    async fn commit(&mut self, sender: Option<TokenHash>, command: Command) -> Result<()> {
        let (connected, asked_at) = (self.audience.presence().connected, self.live.uptime.now());
        let is_move = matches!(command, Command::Move { .. });
        let committed = self.commit_with(sender, command, connected).await;
        if is_move && matches!(committed, Err(Error::Store(_))) {
            self.grace.forgive_refusal(asked_at, self.live.uptime.now());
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
        // A time from before an outage or a quiet spell would be stored, and charged to the next player.
        let is_timed = self.log.state().clock().is_some() || may_bring_a_clock(&command);
        if is_timed && self.live.uptime.is_stale() {
            Box::pin(self.live.uptime.stamp()).await?;
        }
        self.follow_grace();
        let (live, grace) = (&*self.live, &self.grace);
        let decide = |room: &Room| {
            let context = Context {
                sender,
                now: live.uptime.now(),
                clock: grace.clock(room),
                date: Timestamp::now(),
                connected,
            };
            Ok(room.decide(command.clone(), context)?)
        };
        let tell = announcer(live, self.log.id(), grace, &mut self.audience);
        if !self.log.commit(decide, tell).await? {
            return Ok(());
        }
        if command.is_move() {
            METRICS.moves.inc();
        } else if matches!(command, Command::FreeSeat | Command::Revoke(_)) {
            let (id, tokens) = (self.log.id(), self.log.state().tokens());
            live.policy.alerts.keep_only(self.last_player, id, tokens);
        }
        Ok(())
    }

    async fn catch_up(&mut self) -> Result<bool> {
        let tell = announcer(&self.live, self.log.id(), &self.grace, &mut self.audience);
        self.log.catch_up(tell).await
    }
}

fn snapshot<'a>(live: &'a Live, watch_id: WatchId, room: &'a Room, grace: &Grace) -> Snapshot<'a> {
    Snapshot {
        room,
        watch_id,
        now: live.uptime.now(),
        clock: grace.clock(room).map(|clock| live.clock_to_show(clock)),
        keep_days: live.policy.retention.days(room.is_kept_in_full()),
        build: &live.policy.build,
    }
}

fn announcer(live: &Live, id: WatchId, grace: &Grace, audience: &mut Audience) -> impl Tell<Room> {
    move |room: &Room, before, news| {
        let now = snapshot(live, id, room, grace);
        // First, so that whoever hears of a game's end finds it in the tournament too.
        live.tell_tournament(now);
        audience.announce(now, before, &news);
    }
}
