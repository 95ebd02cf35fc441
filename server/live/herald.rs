//! Who in a room is told what.

use siembra_core::Step;

use super::MemberId;
use super::audience::Audience;
use crate::protocol::{Move, ServerMessage, Snapshot, State};
use crate::room::Seats;

pub(super) struct Herald<'a> {
    pub(super) snapshot: Snapshot<'a>,
    pub(super) audience: &'a mut Audience,
    pub(super) build: &'a str,
}

impl Herald<'_> {
    pub(super) fn welcome(&mut self, member: MemberId) {
        let (room, token) = (self.snapshot.room, self.audience.token_of(member));
        let seats = room.seats_of(token);
        let welcome = ServerMessage::Welcome {
            seats,
            key: room.key_of(token),
            state: &self.snapshot.into(),
            presence: self.audience.presence(),
            chat: (seats != Seats::NONE).then(|| room.chat_after(0)),
            build: self.build,
        };
        self.audience.send(member, &welcome);
    }

    /// Tells everyone of all that has changed since `version`.
    pub(super) fn announce(&mut self, version: u64, cause: Option<Move>, steps: &[Step]) {
        let (room, state) = (self.snapshot.room, &State::from(self.snapshot));
        self.audience.broadcast(&ServerMessage::Update {
            state,
            cause,
            steps,
        });
        if cause.is_some() {
            return;
        }
        // First, so that whoever has lost their seat hears no more chat.
        for member in self
            .audience
            .unseat(|token| room.key_of(Some(token)).is_none())
        {
            self.welcome(member);
        }
        let lines = room.chat_after(version);
        if !lines.is_empty() {
            self.audience
                .send_to_players(&ServerMessage::Chat { lines });
        }
    }

    /// Restarts a feed that fell behind, from the present.
    pub(super) fn resync(&mut self, member: MemberId) {
        self.audience.resume(member);
        let update = ServerMessage::Update {
            state: &self.snapshot.into(),
            cause: None,
            steps: &[],
        };
        self.audience.send(member, &update);
        // It carries what an update does not: presence, chat, and whether the seat is still held.
        self.welcome(member);
    }
}
