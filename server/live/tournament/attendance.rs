//! Which of a tournament's players are here, on any node, so that the organiser can see who is away.
//!
//! Nodes exchange presence by room. A player's sockets to the tournament travel the same way, as
//! south's seat in a room that does not exist.

use std::collections::HashMap;

use siembra_core::Sides;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::protocol::Presence;
use siembra_table::tournament::PlayerId;

use super::TournamentActor;
use crate::live::Live;
use crate::system::lock;

/// How many of the tournament's sockets each player's token has on this node.
#[derive(Default)]
pub(super) struct Attendance(HashMap<TokenHash, usize>);

impl Attendance {
    pub(super) fn arrive(&mut self, token: TokenHash) {
        *self.0.entry(token).or_default() += 1;
    }

    pub(super) fn leave(&mut self, token: TokenHash) {
        if let Some(sockets @ 2..) = self.0.remove(&token) {
            self.0.insert(token, sockets - 1);
        }
    }
}

/// The id of that room. It depends on the tournament, because one token may play in several.
fn place(tournament: WatchId, token: TokenHash) -> WatchId {
    let id = tournament.as_bytes();
    WatchId::from_bytes(std::array::from_fn(|at| id[at] ^ token.0[at]))
}

impl Live {
    /// What the other nodes must know of the players who have a tournament's socket on this one.
    pub(in crate::live) fn attendance(&self) -> Vec<(WatchId, Presence)> {
        let presence = Presence {
            connected: Sides {
                south: true,
                north: false,
            },
            ..Presence::default()
        };
        let mut all = Vec::new();
        for running in &self.tournaments.0 {
            let summary = lock(&running.shared);
            let tokens = summary.attendance.0.keys();
            all.extend(tokens.map(|&token| (place(*running.key(), token), presence)));
        }
        all
    }
}

impl TournamentActor {
    /// It asks no room and no store, and only reads what they have last left in memory.
    pub(super) fn away(&self) -> Vec<PlayerId> {
        let (live, id) = (&self.live, self.log.id());
        let elsewhere = |room| {
            lock(&live.elsewhere)
                .get(&room)
                .copied()
                .unwrap_or_default()
        };
        let has_socket = |token| {
            let is_here = lock(&self.summary).attendance.0.contains_key(&token);
            is_here || elsewhere(place(id, token)).connected.south
        };
        self.log.state().away(has_socket, |game| {
            let Some(room) = self.games.room_id(game) else {
                return Sides::default();
            };
            let here = live.rooms.0.get(&room).map(|it| lock(&it.shared).here);
            here.unwrap_or_default().with(elsewhere(room)).connected
        })
    }
}
