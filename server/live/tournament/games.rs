//! Keeps the rooms of a round in step with their tournament.
//!
//! Nothing here is remembered. It compares what the tournament says with what each room says, and
//! mends the difference, so a restart at any moment, or a second node, only does the same again.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use futures_util::future::join_all;
use siembra_core::Side;
use siembra_table::ids::WatchId;
use siembra_table::protocol::WallBoard;
use siembra_table::room::{self, Room};
use siembra_table::time::Timestamp;
use siembra_table::tournament::{Game, GameProgress, RoomNews, Tournament};

use super::TournamentActor;
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::live::actor::Shared;
use crate::live::{Live, RoomHandle};
use crate::store::Subscribed;
use crate::system::WallClock;
use crate::system::lock;

/// What rooms have left for their tournament, by round and game.
pub(super) type ProgressByGame = HashMap<(u16, u16), GameProgress>;

/// What came of looking for a game's room.
enum Found {
    Room(RoomHandle),
    /// It was deleted, or its game was decided before it had one.
    Missing,
    /// The organiser can still give its game's result.
    Unreadable,
}

/// The present round's rooms. Their handles keep them in memory, so their flags fall on time.
pub(super) struct Games {
    live: Arc<Live>,
    summary: Shared<TournamentActor>,
    round: u16,
    handles: BTreeMap<u16, Found>,
    seen: BTreeMap<u16, GameProgress>,
    /// The games whose boards the wall has yet to be sent.
    changed: BTreeSet<u16>,
}

impl Games {
    pub(super) fn new(live: Arc<Live>, summary: Shared<TournamentActor>) -> Self {
        Self {
            live,
            summary,
            round: 0,
            handles: BTreeMap::new(),
            seen: BTreeMap::new(),
            changed: BTreeSet::new(),
        }
    }

    fn see(&mut self, game: u16, progress: GameProgress) {
        if (self.seen.get(&game)).is_none_or(|old| progress.is_later_than(old)) {
            self.seen.insert(game, progress);
            self.changed.insert(game);
        }
    }

    /// Takes in what the rooms have left. It needs no store.
    pub(super) fn take_reports(&mut self, tournament: &Tournament) {
        if self.round != tournament.round() {
            *self = Self::new(self.live.clone(), self.summary.clone());
            self.round = tournament.round();
        }
        let reported = std::mem::take(&mut lock(&self.summary).reported);
        for ((round, game), progress) in reported {
            if round == self.round {
                self.see(game, progress);
            }
        }
    }

    /// What the rooms know and the tournament does not.
    pub(super) fn news(&mut self, tournament: &Tournament) -> Vec<(u16, RoomNews)> {
        self.take_reports(tournament);
        let news = |game: &Game| {
            let news = match self.handles.get(&game.number) {
                Some(Found::Missing) => RoomNews::Missing,
                _ => self.seen.get(&game.number)?.news(),
            };
            game.is_news(news).then_some((game.number, news))
        };
        tournament.games().iter().filter_map(news).collect()
    }

    /// Has the next [`Self::follow`] ask the rooms of undecided games afresh.
    pub(super) fn ask_rooms_again(&mut self) {
        self.handles
            .retain(|game, _| self.seen.get(game).is_some_and(GameProgress::is_over));
    }

    /// Whether [`Self::follow`] would make a room.
    pub(super) fn lacks_a_room(&self, tournament: &Tournament) -> bool {
        let is_lacking =
            |game: &Game| game.needs_a_room() && !self.handles.contains_key(&game.number);
        tournament
            .games()
            .iter()
            .any(|game| is_lacking(game) && tournament.is_due(tournament.round(), game))
    }

    /// Makes the rooms that are missing, and tells each what the tournament has decided. One that
    /// fails holds up no other.
    ///
    /// The rooms draw on the share of `payer` until their players come.
    pub(super) async fn follow(&mut self, tournament: &Tournament, payer: Address) -> Result<()> {
        let has_a_room = |game: &&Game| tournament.has_a_room(tournament.round(), game);
        let due = || tournament.games().iter().filter(has_a_room);
        let unopened: Vec<_> = due()
            .filter(|game| !self.handles.contains_key(&game.number))
            .collect();
        let open = |&game| open(&self.live, tournament, game, payer);
        let opened = join_all(unopened.iter().map(open)).await;
        let mut outcome = Ok(());
        for (game, opened) in unopened.into_iter().zip(opened) {
            let found = match opened {
                Ok((room, progress)) => {
                    self.see(game.number, progress);
                    Found::Room(room)
                }
                Err(Error::RoomNotFound) if !game.needs_a_room() => Found::Missing,
                Err(Error::RoomDamaged | Error::RoomTooNew(_)) => Found::Unreadable,
                Err(error) => {
                    outcome = Err(error);
                    continue;
                }
            };
            self.handles.insert(game.number, found);
        }
        let orders = due().flat_map(|game| {
            let seen = self.seen.get(&game.number);
            let orders = tournament.orders(game);
            let unheeded = orders.filter(move |order| seen.is_some_and(|it| !it.has_heeded(order)));
            unheeded.map(|order| (game.number, order))
        });
        let orders: Vec<_> = orders.collect();
        let tell = async |(game, order)| (game, self.tell(game, order).await);
        for (game, told) in join_all(orders.into_iter().map(tell)).await {
            match told {
                Err(Error::RoomNotFound) => drop(self.handles.insert(game, Found::Missing)),
                told => outcome = outcome.and(told),
            }
        }
        outcome
    }

    pub(super) async fn tell(&self, game: u16, command: room::Command) -> Result<()> {
        match self.handles.get(&game) {
            Some(Found::Room(room)) => room.act(command).await,
            _ => Ok(()),
        }
    }

    pub(super) fn room_id(&self, game: u16) -> Option<WatchId> {
        match self.handles.get(&game)? {
            Found::Room(room) => Some(room.log_id()),
            Found::Missing | Found::Unreadable => None,
        }
    }

    pub(super) fn all_boards(&self, tournament: &Tournament) -> Vec<WallBoard> {
        self.seen
            .keys()
            .filter_map(|&game| self.board(tournament, game))
            .collect()
    }

    pub(super) fn changed_boards(&mut self, tournament: &Tournament) -> Vec<WallBoard> {
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed
            .filter_map(|game| self.board(tournament, game))
            .collect()
    }

    fn board(&self, tournament: &Tournament, number: u16) -> Option<WallBoard> {
        let seen = self
            .seen
            .get(&number)
            .filter(|_| self.round == tournament.round())?;
        if !tournament.has_a_room(self.round, tournament.game(self.round, number)?) {
            return None;
        }
        let (control, now) = (tournament.founding().time_control, self.live.uptime.now());
        Some(WallBoard::new(number, seen, control, now))
    }
}

async fn open(
    live: &Arc<Live>,
    tournament: &Tournament,
    game: &Game,
    payer: Address,
) -> Result<(RoomHandle, GameProgress)> {
    let id = tournament.id().of_game(tournament.round(), game.number);
    let room: RoomHandle = match live.open(id.into(), payer).await {
        Err(Error::RoomNotFound) if game.needs_a_room() => {
            make(live, tournament, game, id.watch_id()).await?;
            live.open(id.into(), payer).await?
        }
        room => room?,
    };
    let progress = room.read(|now| {
        let fixture = now.room.fixture().ok_or(Error::RoomDamaged)?;
        Ok(GameProgress::of(now.room, now.clock, fixture))
    });
    let progress = progress.await?;
    Ok((room, progress))
}

async fn make(live: &Live, tournament: &Tournament, game: &Game, id: WatchId) -> Result<()> {
    if tournament.founding().time_control.is_some() && live.uptime.is_stale() {
        live.uptime.stamp().await?;
    }
    let (Some(founding), Some(players)) =
        (tournament.room_for(game, live.uptime.now()), game.players())
    else {
        return Ok(());
    };
    // The round was let start only with space for all of its rooms.
    let first = (Timestamp::now(), &founding);
    live.found::<Room>(id, first, usize::MAX).await?;
    let key = tournament.id().watch_id().of_tournament();
    for side in Side::BOTH {
        let from = Subscribed::Player(key, players[side]);
        let to = Subscribed::Seat(id, side);
        // The store has logged any failure, and a game can do without its alerts.
        let _ = live.store.side_tables().copy_subscribers(from, to).await;
    }
    Ok(())
}
