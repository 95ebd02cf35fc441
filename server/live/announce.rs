//! Who in a room is told what.

use siembra_table::protocol::{ServerMessage, Snapshot};
use siembra_table::room::{Movement, Seats};

use super::MemberId;
use super::audience::Audience;

impl Audience {
    pub(super) fn welcome(&mut self, member: MemberId, now: Snapshot) {
        let (room, token) = (now.room, self.token_of(member));
        let seats = room.seats_of(token);
        let welcome = ServerMessage::Welcome {
            seats,
            key: room.key_of(token),
            state: &now.into(),
            presence: self.presence(),
            chat: room.chat_for(seats),
            build: now.build,
            tournament_id: (room.fixture().map(|fixture| fixture.tournament))
                .filter(|_| seats != Seats::NONE),
        };
        self.send(member, &welcome);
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
        let lines = now.room.chat_after(version);
        if !lines.is_empty() {
            self.send_to_players(&ServerMessage::Chat { lines });
        }
    }

    /// Restarts a feed that fell behind, from the present.
    pub(super) fn resync(&mut self, member: MemberId, now: Snapshot) {
        self.resume(member);
        let (state, movement) = (&now.into(), &Movement::default());
        self.send(member, &ServerMessage::Update { state, movement });
        // It carries what an update does not: presence, chat, and whether the seat is still held.
        self.welcome(member, now);
    }
}
