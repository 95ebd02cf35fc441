//! Everyone who has a socket in one room, and what each is told.

use std::cell::LazyCell;
use std::time::Duration;

use siembra_core::{Side, Sides};
use siembra_table::ids::TokenHash;
use siembra_table::protocol::{Clock, Presence, RoomDetails, ServerMessage, Snapshot, State};
use siembra_table::room::{ChatLine, Movement, Seats, Words};
use tokio::time::Instant;

use super::MemberId;
use crate::live::actor::{MAX_SOCKETS, Members};
use crate::live::{Feed, Hello};
use crate::net::TextFrame;

/// Changes of presence are gathered for this long, which also hides a quick reload...
const GATHER: Duration = Duration::from_millis(100);

/// ...and a change in the count of watchers for this much more for each member. That caps a
/// room at 200 such messages a second, however many arrive.
const GATHER_PER_MEMBER: Duration = Duration::from_millis(5);

pub(crate) struct Member {
    /// Its token is taken out once that has lost its seat.
    hello: Hello,
    seats: Seats,
}

pub(super) struct Audience {
    pub(super) members: Members<Member>,
    /// Sockets for each seat.
    seated: Sides<usize>,
    watchers: usize,
    /// Who is on the other nodes.
    elsewhere: Presence,
    presence_due: Option<Instant>,
    /// As of the last update. A welcome since then has shown the same.
    told: Option<RoomDetails>,
    has_typed_chat: bool,
}

impl Audience {
    /// `computer` is the side that needs no socket to count as connected.
    pub(super) fn new(computer: Option<Side>, has_typed_chat: bool) -> Self {
        Self {
            members: Members::new(),
            seated: Sides::from_fn(|side| usize::from(computer == Some(side))),
            watchers: 0,
            elsewhere: Presence::default(),
            presence_due: None,
            told: None,
            has_typed_chat,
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

    pub(super) fn token_of(&self, member: Option<MemberId>) -> Option<TokenHash> {
        self.members.get(member?)?.hello.token
    }

    pub(super) fn add(&mut self, hello: Hello, seats: Seats) -> Feed {
        let id = hello.member;
        self.remove(id);
        self.count(seats, |count| *count += 1);
        self.members.add(id, Member { hello, seats })
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        if let Some(member) = self.members.remove(id) {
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
        if after == before || self.members.len() == 0 {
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
        if self.members.len() > 0 {
            self.presence_due = Some(Instant::now());
        }
    }

    pub(super) fn welcome(&mut self, member: MemberId, now: Snapshot) {
        let (room, token) = (now.room, self.token_of(Some(member)));
        let seats = room.seats_of(token);
        let welcome = ServerMessage::Welcome {
            seats,
            key: room.key_of(token),
            state: &now.into(),
            presence: self.presence(),
            chat: room.chat_for(seats).map(|lines| self.allowed(lines)),
            build: now.build,
            tournament_id: (room.fixture().map(|fixture| fixture.tournament))
                .filter(|_| seats != Seats::NONE),
        };
        self.members.send(member, welcome.encode());
    }

    /// Tells everyone of all that has changed since `version`.
    pub(super) fn announce(&mut self, now: Snapshot, version: u64, movement: &Movement) {
        self.update(now.into(), movement);
        if movement.cause.is_some() {
            return;
        }
        // First, so that whoever has lost their seat hears no more chat.
        for member in self.unseat(|token| now.room.key_of(Some(token)).is_none()) {
            self.welcome(member, now);
        }
        let lines = self.allowed(now.room.chat_after(version));
        if !lines.is_empty() {
            let is_player = |member: &mut Member| member.hello.token.is_some();
            self.members
                .send_to(is_player, ServerMessage::Chat { lines }.encode());
        }
    }

    /// A log may hold lines that were typed before the operator turned that off, or on another node.
    fn allowed<'a>(&self, mut lines: Vec<&'a ChatLine>) -> Vec<&'a ChatLine> {
        lines.retain(|line| self.has_typed_chat || matches!(line.words, Words::Phrase(_)));
        lines
    }

    /// Restarts a feed that fell behind, from the present.
    pub(super) fn resync(&mut self, member: MemberId, now: Snapshot) {
        let (state, movement) = (&now.into(), &Movement::default());
        self.members
            .send(member, ServerMessage::Update { state, movement }.encode());
        // It carries what an update does not: presence, chat, and whether the seat is still held.
        self.welcome(member, now);
    }

    /// Encodes each form of the update at most once, for all.
    fn update(&mut self, whole: State, movement: &Movement) {
        let (state, play) = (&whole, &whole.play);
        let is_only_play = self.told.as_ref() == Some(&state.details);
        let shared = |message: ServerMessage| TextFrame::from(message.encode());
        let update = LazyCell::new(|| shared(ServerMessage::Update { state, movement }));
        let changes = LazyCell::new(|| {
            shared(ServerMessage::Changes {
                state: play,
                movement,
            })
        });
        self.members.broadcast_each(move |member| {
            let is_brief = is_only_play && member.hello.wants_changes;
            if is_brief {
                changes.clone()
            } else {
                update.clone()
            }
        });
        if !is_only_play {
            self.told = Some(whole.details);
        }
    }

    /// Makes watchers of the members whose token `has_lapsed`, and returns them.
    fn unseat(&mut self, has_lapsed: impl Fn(TokenHash) -> bool) -> Vec<MemberId> {
        let mut unseated = Vec::new();
        for (id, member) in self.members.iter_mut() {
            if member
                .hello
                .token
                .take_if(|token| has_lapsed(*token))
                .is_some()
            {
                unseated.push((id, std::mem::replace(&mut member.seats, Seats::NONE)));
            }
        }
        for &(_, seats) in &unseated {
            self.count(seats, |count| *count -= 1);
            self.count(Seats::NONE, |count| *count += 1);
        }
        unseated.into_iter().map(|(id, _)| id).collect()
    }

    pub(super) fn presence_due(&self) -> Option<Instant> {
        self.presence_due
    }

    pub(super) fn send_what_is_due(&mut self, room: Snapshot) {
        if (self.presence_due.take_if(|due| *due <= Instant::now())).is_some() {
            let (presence, clock) = (self.presence(), Clock::of(room));
            self.members
                .broadcast(ServerMessage::Presence { presence, clock }.encode());
        }
    }
}
