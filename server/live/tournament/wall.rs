//! Everyone who has a tournament's socket, and what they are sent.

use std::collections::HashSet;
use std::mem::replace;
use std::sync::Arc;
use std::time::Duration;

use serde_json::value::{RawValue, to_raw_value};
use siembra_table::Machine;
use siembra_table::ids::{Access, TokenHash};
use siembra_table::json::to_json;
use siembra_table::protocol::{TournamentMessage, TournamentState};
use siembra_table::time::Uptime;
use siembra_table::tournament::{PlayerId, Tournament};
use tokio::time::Instant;

use super::games::Games;
use crate::error::{Error, Result};
use crate::live::actor::{MAX_SOCKETS, MemberId, Members};

/// Standings go out at no more than this many bytes a second in all, so they never crowd out moves.
const STANDINGS_RATE: usize = 8 << 20;

pub(crate) struct Viewer {
    pub(super) token: Option<TokenHash>,
    access: Access,
    pub(super) is_organiser: bool,
    /// As it was last told, if it is the organiser's.
    away: Option<Arc<[PlayerId]>>,
    /// As it was last told.
    is_removed: bool,
    /// Whether its token held a place, as it was last told.
    has_place: bool,
}

impl Viewer {
    pub(super) fn new(token: Option<TokenHash>, access: Access, is_organiser: bool) -> Self {
        Self {
            token,
            access,
            is_organiser,
            away: None,
            is_removed: false,
            has_place: false,
        }
    }
}

/// How old the countdown to the next round may be in a state that is sent.
const COUNTDOWN_AGE: Duration = Duration::from_millis(200);

/// A tournament at one moment.
type Moment<'a> = (&'a Tournament, Uptime);

/// The state as JSON. A crowd that arrives together shares one encoding.
#[derive(Default)]
struct Encoded {
    version: u64,
    at: Uptime,
    json: Box<RawValue>,
}

impl Encoded {
    fn of(&mut self, (tournament, at): Moment) -> &RawValue {
        let version = tournament.version();
        if self.version != version
            || tournament.is_in_a_break() && at.since(self.at) > COUNTDOWN_AGE
        {
            let state = TournamentState::new(tournament, tournament.round(), at);
            let json = to_raw_value(&state).expect("a state is plain data");
            *self = Self { version, at, json };
        }
        &self.json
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

    pub(super) fn check_space(&self, access: Access) -> Result<()> {
        if self.viewers.len() >= MAX_SOCKETS * (1 + usize::from(access == Access::Play)) {
            return Err(Error::RoomCrowded);
        }
        Ok(())
    }

    pub(super) fn welcome(
        &mut self,
        member: MemberId,
        moment @ (tournament, _): Moment,
        games: &Games,
        away: Option<Arc<[PlayerId]>>,
        build: &str,
    ) {
        let Some(viewer) = self.viewers.get_mut(member) else {
            return;
        };
        let player = viewer.token.and_then(|token| tournament.holder_of(token));
        viewer.is_removed = player.is_some_and(|player| player.was_removed);
        viewer.has_place = player.is_some();
        viewer.away = away;
        let welcome = TournamentMessage::Welcome {
            player: player.map(|player| player.id),
            removed: viewer.is_removed,
            organiser: viewer.is_organiser,
            away: viewer.away.as_deref(),
            code: (viewer.access == Access::Play).then(|| &tournament.founding().code),
            state: self.state.of(moment),
            boards: games.all_boards(tournament),
            build,
        };
        // Unlike `to_json`, this does not read all the names again to see that they are UTF-8.
        let welcome = serde_json::to_string(&welcome).expect("a welcome is plain data");
        self.viewers.send(member, welcome);
    }

    pub(super) fn has_an_organiser(&self) -> bool {
        self.viewers.values().any(|viewer| viewer.is_organiser)
    }

    /// Tells those of the organiser's sockets to which it is news.
    pub(super) fn tell_away(&mut self, players: &Arc<[PlayerId]>) {
        let is_news = |viewer: &mut Viewer| {
            (viewer.away.as_mut()).is_some_and(|told| replace(told, players.clone()) != *players)
        };
        self.viewers
            .send_to(is_news, to_json(&TournamentMessage::Away { players }));
    }

    /// The state cannot tell a player who was never paired, because it no longer lists them.
    fn tell_the_removed(&mut self, tournament: &Tournament) {
        let removed: HashSet<_> = tournament.removed().collect();
        let is_news = |viewer: &mut Viewer| {
            let is_removed = viewer.token.is_some_and(|token| removed.contains(&token));
            !replace(&mut viewer.is_removed, is_removed) && is_removed
        };
        self.viewers
            .send_to(is_news, to_json(&TournamentMessage::Removed));
    }

    fn tell_the_relinked(&mut self, tournament: &Tournament) {
        let is_news = |viewer: &mut Viewer| {
            let is_held = |token| tournament.holder_of(token).is_some();
            let has_lost = viewer.has_place && !viewer.token.is_some_and(is_held);
            viewer.has_place &= !has_lost;
            has_lost
        };
        self.viewers
            .send_to(is_news, to_json(&TournamentMessage::Relinked));
    }

    pub(super) fn send_what_is_due(&mut self, moment @ (tournament, _): Moment, games: &mut Games) {
        let (now, version, round) = (Instant::now(), tournament.version(), tournament.round());
        let boards = games.changed_boards(tournament);
        if self.viewers.len() == 0 {
            // Whoever comes next is welcomed with all of it.
            self.told = (version, round);
            return;
        }
        if round != self.told.1 || version != self.told.0 && self.update_due <= now {
            self.told = (version, round);
            self.tell_the_removed(tournament);
            self.tell_the_relinked(tournament);
            let state = self.state.of(moment);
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
