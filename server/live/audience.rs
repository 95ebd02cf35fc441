//! Everyone who has a socket in one room.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::time::Duration;

use siembra_core::{Side, Sides};
use siembra_table::Machine;
use siembra_table::ids::TokenHash;
use siembra_table::protocol::{Clock, Presence, RoomDetails, ServerMessage, Snapshot, State};
use siembra_table::room::{Movement, Seats};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::MemberId;
use super::feed::{
    Feed, Outlet, {self},
};

/// For the watchers, and apart from them for each seat, so that a crowd keeps no player out.
pub(super) const MAX_SOCKETS: usize = 10_000;

/// Under the promised 25 s by more than a slow write can hold up the room.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(20);

/// Changes of presence are gathered for this long, which also hides a quick reload...
const GATHER: Duration = Duration::from_millis(100);

/// ...and a change in the count of watchers for this much more for each member. That caps a
/// room at 200 such messages a second, however many arrive.
const GATHER_PER_MEMBER: Duration = Duration::from_millis(5);

/// What a socket's `hello` said.
#[derive(Clone, Copy)]
pub(crate) struct Hello {
    pub(crate) token: Option<TokenHash>,
    pub(crate) wants_changes: bool,
}

struct Member {
    token: Option<TokenHash>,
    wants_changes: bool,
    seats: Seats,
    outlet: Outlet,
}

pub(super) struct Audience {
    /// In order of arrival, so that the players are usually told before a crowd. Boxed,
    /// because the map keeps space for eleven however few there are.
    members: BTreeMap<MemberId, Box<Member>>,
    /// Sockets for each seat.
    seated: Sides<usize>,
    watchers: usize,
    /// Who is on the other nodes.
    elsewhere: Presence,
    presence_due: Option<Instant>,
    heartbeat_due: Instant,
    /// As of the last update. A welcome since then has shown the same.
    told: Option<RoomDetails>,
}

impl Audience {
    /// `computer` is the side that needs no socket to count as connected.
    pub(super) fn new(computer: Option<Side>) -> Self {
        Self {
            members: BTreeMap::new(),
            seated: Sides::from_fn(|side| usize::from(computer == Some(side))),
            watchers: 0,
            elsewhere: Presence::default(),
            presence_due: None,
            heartbeat_due: Instant::now() + HEARTBEAT,
            told: None,
        }
    }

    /// Who is connected, to any node.
    pub(super) fn presence(&self) -> Presence {
        self.here().with(self.elsewhere)
    }

    pub(super) fn elsewhere(&self) -> Presence {
        self.elsewhere
    }

    pub(super) fn set_elsewhere(&mut self, elsewhere: Presence) {
        let before = self.presence();
        self.elsewhere = elsewhere;
        self.plan_to_tell(before);
    }

    /// Who is connected to this node.
    pub(super) fn here(&self) -> Presence {
        Presence {
            connected: Sides::from_fn(|side| self.seated[side] > 0),
            watchers: self.watchers,
            ..Presence::default()
        }
    }

    pub(super) fn is_crowded(&self, seats: Seats) -> bool {
        let alike = seats
            .sides()
            .next()
            .map_or(self.watchers, |side| self.seated[side]);
        alike >= MAX_SOCKETS
    }

    pub(super) fn token_of(&self, member: MemberId) -> Option<TokenHash> {
        self.members.get(&member)?.token
    }

    pub(super) fn add(&mut self, id: MemberId, hello: Hello, seats: Seats) -> Feed {
        self.remove(id);
        self.count(seats, |count| *count += 1);
        let (outlet, feed) = feed::open();
        self.members.insert(
            id,
            Box::new(Member {
                token: hello.token,
                wants_changes: hello.wants_changes,
                seats,
                outlet,
            }),
        );
        feed
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        if let Some(member) = self.members.remove(&id) {
            self.count(member.seats, |count| *count -= 1);
        }
    }

    /// Counts a socket in or out.
    fn count(&mut self, seats: Seats, change: impl Fn(&mut usize)) {
        let before = self.presence();
        if seats == Seats::NONE {
            change(&mut self.watchers);
        }
        for side in seats.sides() {
            change(&mut self.seated[side]);
        }
        self.plan_to_tell(before);
    }

    /// Arranges to tell everyone, if presence is no longer as it was.
    fn plan_to_tell(&mut self, before: Presence) {
        let after = self.presence();
        if after == before || self.members.is_empty() {
            return;
        }
        let mut due = Instant::now() + GATHER;
        if after.connected == before.connected {
            due += GATHER_PER_MEMBER * u32::try_from(self.members.len()).unwrap_or(u32::MAX);
        }
        self.presence_due = Some(self.presence_due.map_or(due, |earlier| earlier.min(due)));
    }

    /// The clocks have changed with no change to the room. They travel with presence.
    pub(super) fn plan_to_tell_clocks(&mut self) {
        if !self.members.is_empty() {
            self.presence_due = Some(Instant::now());
        }
    }

    pub(super) fn send(&mut self, id: MemberId, message: &ServerMessage) {
        if let Some(member) = self.members.get_mut(&id) {
            member.outlet.send(message.encode().into());
        }
    }

    /// Encodes each form of the update at most once, for all.
    pub(super) fn update(&mut self, state: State, movement: &Movement) {
        self.heartbeat_due = Instant::now() + HEARTBEAT;
        let is_only_play = self.told.as_ref() == Some(&state.details);
        let whole = LazyCell::new(|| {
            Utf8Bytes::from(
                ServerMessage::Update {
                    state: &state,
                    movement,
                }
                .encode(),
            )
        });
        let changes = LazyCell::new(|| {
            Utf8Bytes::from(
                ServerMessage::Changes {
                    state: &state.play,
                    movement,
                }
                .encode(),
            )
        });
        for member in self.members.values_mut() {
            let is_brief = is_only_play && member.wants_changes;
            member.outlet.send(if is_brief {
                changes.clone()
            } else {
                whole.clone()
            });
        }
        drop((whole, changes));
        self.told = Some(state.details);
    }

    /// Encodes the message once, for all.
    fn broadcast(&mut self, message: &ServerMessage) {
        self.heartbeat_due = Instant::now() + HEARTBEAT;
        let text = Utf8Bytes::from(message.encode());
        for member in self.members.values_mut() {
            member.outlet.send(text.clone());
        }
    }

    pub(super) fn send_to_players(&mut self, message: &ServerMessage) {
        let text = Utf8Bytes::from(message.encode());
        for member in self
            .members
            .values_mut()
            .filter(|member| member.token.is_some())
        {
            member.outlet.send(text.clone());
        }
    }

    /// Lets a feed that fell behind take messages again.
    pub(super) fn resume(&mut self, id: MemberId) {
        if let Some(member) = self.members.get_mut(&id) {
            member.outlet.resume();
        }
    }

    /// Makes watchers of the members whose token `has_lapsed`, and returns them.
    pub(super) fn unseat(&mut self, has_lapsed: impl Fn(TokenHash) -> bool) -> Vec<MemberId> {
        let mut unseated = Vec::new();
        for (&id, member) in &mut self.members {
            if member.token.take_if(|token| has_lapsed(*token)).is_some() {
                unseated.push((id, std::mem::replace(&mut member.seats, Seats::NONE)));
            }
        }
        for &(_, seats) in &unseated {
            self.count(seats, |count| *count -= 1);
            self.count(Seats::NONE, |count| *count += 1);
        }
        unseated.into_iter().map(|(id, _)| id).collect()
    }

    /// Tells everyone that the room has been deleted.
    pub(super) fn dismiss(&mut self) {
        for member in std::mem::take(&mut self.members).into_values() {
            member.outlet.dismiss();
        }
    }

    pub(super) fn next_due(&self) -> Instant {
        let heartbeat = self.heartbeat_due;
        self.presence_due
            .map_or(heartbeat, |due| due.min(heartbeat))
    }

    pub(super) fn send_what_is_due(&mut self, room: Snapshot) {
        let (now, version) = (Instant::now(), room.room.version());
        if self.presence_due.take_if(|due| *due <= now).is_some() {
            let (presence, clock) = (self.presence(), Clock::of(room));
            self.broadcast(&ServerMessage::Presence { presence, clock });
        }
        if self.heartbeat_due <= now {
            self.broadcast(&ServerMessage::Heartbeat { version });
        }
    }
}
