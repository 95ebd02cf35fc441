//! Everyone who has a tournament's socket, and what they are sent.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::value::{RawValue, to_raw_value};
use siembra_table::Machine;
use siembra_table::ids::{Access, TokenHash};
use siembra_table::json::to_json;
use siembra_table::protocol::{TournamentMessage, TournamentState};
use siembra_table::tournament::Tournament;
use tokio::time::Instant;
use tungstenite::Utf8Bytes;

use super::games::Games;
use crate::error::{Error, Result};
use crate::live::audience::{HEARTBEAT, MAX_SOCKETS};
use crate::live::feed::{
    Outlet, {self},
};
use crate::live::{Feed, MemberId};

/// Standings go out at no more than this many bytes a second in all, so they never crowd out moves.
const STANDINGS_RATE: usize = 8 << 20;

struct Viewer {
    token: Option<TokenHash>,
    access: Access,
    outlet: Outlet,
}

/// The state as JSON, and its version. A crowd that arrives together shares one encoding.
#[derive(Default)]
struct Encoded(u64, Box<RawValue>);

impl Encoded {
    fn of(&mut self, tournament: &Tournament) -> &RawValue {
        if self.0 != tournament.version() {
            let state = TournamentState::new(tournament, tournament.round());
            let json = to_raw_value(&state).expect("a state is plain data");
            *self = Self(tournament.version(), json);
        }
        &self.1
    }
}

pub(super) struct Wall {
    viewers: BTreeMap<MemberId, Viewer>,
    state: Encoded,
    /// The version and the round that everyone has been sent.
    told: (u64, u16),
    update_due: Instant,
    heartbeat_due: Instant,
}

impl Wall {
    pub(super) fn new() -> Self {
        Self {
            viewers: BTreeMap::new(),
            state: Encoded::default(),
            told: (0, 0),
            update_due: Instant::now(),
            heartbeat_due: Instant::now() + HEARTBEAT,
        }
    }

    pub(super) fn add(
        &mut self,
        member: MemberId,
        token: Option<TokenHash>,
        access: Access,
    ) -> Result<Feed> {
        // A crowd of watchers keeps no player out.
        if self.viewers.len() >= MAX_SOCKETS * (1 + usize::from(access == Access::Play)) {
            return Err(Error::RoomCrowded);
        }
        let (outlet, feed) = feed::open();
        self.viewers.insert(
            member,
            Viewer {
                token,
                access,
                outlet,
            },
        );
        Ok(feed)
    }

    pub(super) fn remove(&mut self, member: MemberId) {
        self.viewers.remove(&member);
    }

    /// It also restarts a feed that fell behind.
    pub(super) fn welcome(
        &mut self,
        member: MemberId,
        tournament: &Tournament,
        games: &Games,
        build: &str,
    ) {
        let Some(viewer) = self.viewers.get_mut(&member) else {
            return;
        };
        let welcome = TournamentMessage::Welcome {
            player: viewer
                .token
                .and_then(|token| Some(tournament.holder_of(token)?.id)),
            code: (viewer.access == Access::Play).then(|| &tournament.founding().code),
            state: self.state.of(tournament),
            boards: games.all_boards(tournament),
            build,
        };
        viewer.outlet.resume();
        viewer.outlet.send(to_json(&welcome).into());
    }

    pub(super) fn ping(&mut self, member: MemberId) {
        let version = self.told.0;
        if let Some(viewer) = self.viewers.get_mut(&member) {
            viewer
                .outlet
                .send(to_json(&TournamentMessage::Heartbeat { version }).into());
        }
    }

    pub(super) fn send_what_is_due(&mut self, tournament: &Tournament, games: &mut Games) {
        if self.viewers.is_empty() {
            // Whoever comes next is welcomed with all of it.
            self.told = (tournament.version(), tournament.round());
            games.changed_boards(tournament);
            self.heartbeat_due = Instant::now() + HEARTBEAT;
            return;
        }
        let (now, version, round) = (Instant::now(), tournament.version(), tournament.round());
        if round != self.told.1 || version != self.told.0 && self.update_due <= now {
            self.told = (version, round);
            let state = self.state.of(tournament);
            let update: Utf8Bytes = to_json(&TournamentMessage::Update { state }).into();
            let bytes = self.broadcast(&update);
            self.update_due = now + Duration::from_millis((bytes / (STANDINGS_RATE / 1000)) as u64);
        }
        let boards = games.changed_boards(tournament);
        if !boards.is_empty() {
            self.broadcast(&to_json(&TournamentMessage::Boards { boards }).into());
        } else if self.heartbeat_due <= now {
            let version = self.told.0;
            self.broadcast(&to_json(&TournamentMessage::Heartbeat { version }).into());
        }
    }

    /// Tells everyone that the tournament has been deleted.
    pub(super) fn dismiss(&mut self) {
        for viewer in std::mem::take(&mut self.viewers).into_values() {
            viewer.outlet.dismiss();
        }
    }

    /// Returns the bytes that it sent in all.
    fn broadcast(&mut self, text: &Utf8Bytes) -> usize {
        self.heartbeat_due = Instant::now() + HEARTBEAT;
        for viewer in self.viewers.values_mut() {
            viewer.outlet.send(text.clone());
        }
        text.len() * self.viewers.len()
    }
}
