//! Everyone who has a tournament's socket, and what they are sent.

use std::time::Duration;

use serde_json::value::{RawValue, to_raw_value};
use siembra_table::Machine;
use siembra_table::ids::{Access, TokenHash};
use siembra_table::json::to_json;
use siembra_table::protocol::{TournamentMessage, TournamentState};
use siembra_table::tournament::Tournament;
use tokio::time::Instant;

use super::games::Games;
use crate::error::{Error, Result};
use crate::live::actor::{Feed, MAX_SOCKETS, MemberId, Members};

/// Standings go out at no more than this many bytes a second in all, so they never crowd out moves.
const STANDINGS_RATE: usize = 8 << 20;

pub(crate) struct Viewer {
    pub(super) token: Option<TokenHash>,
    pub(super) access: Access,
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
    pub(super) viewers: Members<Viewer>,
    state: Encoded,
    /// The version and the round that everyone has been sent.
    pub(super) told: (u64, u16),
    update_due: Instant,
}

impl Wall {
    pub(super) fn new() -> Self {
        Self {
            viewers: Members::new(),
            state: Encoded::default(),
            told: (0, 0),
            update_due: Instant::now(),
        }
    }

    pub(super) fn add(&mut self, member: MemberId, viewer: Viewer) -> Result<Feed> {
        if self.viewers.len() >= MAX_SOCKETS * (1 + usize::from(viewer.access == Access::Play)) {
            return Err(Error::RoomCrowded);
        }
        Ok(self.viewers.add(member, viewer))
    }

    pub(super) fn welcome(
        &mut self,
        member: MemberId,
        tournament: &Tournament,
        games: &Games,
        build: &str,
    ) {
        let Some(viewer) = self.viewers.get(member) else {
            return;
        };
        let welcome = TournamentMessage::Welcome {
            player: (viewer.token).and_then(|token| Some(tournament.holder_of(token)?.id)),
            code: (viewer.access == Access::Play).then(|| &tournament.founding().code),
            state: self.state.of(tournament),
            boards: games.all_boards(tournament),
            build,
        };
        self.viewers.send(member, to_json(&welcome));
    }

    pub(super) fn send_what_is_due(&mut self, tournament: &Tournament, games: &mut Games) {
        let (now, version, round) = (Instant::now(), tournament.version(), tournament.round());
        let boards = games.changed_boards(tournament);
        if self.viewers.len() == 0 {
            // Whoever comes next is welcomed with all of it.
            self.told = (version, round);
            return;
        }
        if round != self.told.1 || version != self.told.0 && self.update_due <= now {
            self.told = (version, round);
            let state = self.state.of(tournament);
            let update = to_json(&TournamentMessage::Update { state });
            let bytes = update.len() * self.viewers.len();
            self.update_due = now + Duration::from_millis((bytes / (STANDINGS_RATE / 1000)) as u64);
            self.viewers.broadcast(update);
        }
        if !boards.is_empty() {
            self.viewers
                .broadcast(to_json(&TournamentMessage::Boards { boards }));
        }
    }
}
