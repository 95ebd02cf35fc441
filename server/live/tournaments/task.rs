//! A tournament's task. It takes one request at a time, and between them follows its rooms.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use siembra_table::Machine;
use siembra_table::ids::WatchId;
use siembra_table::room::Refusal;
use siembra_table::tournament::{Command, Tournament};
use tokio::sync::mpsc::Receiver;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::Request;
use super::earlier::EarlierRooms;
use super::games::{Games, Glimpses};
use super::wall::Wall;
use crate::error::{Error, Result};
use crate::limits::{Address, Rate};
use crate::live::Rooms;
use crate::live::log::Log;
use crate::live::task::IDLE;

/// How often the wall is sent the boards that have changed.
const TICK: Duration = Duration::from_millis(100);

/// How often the store is asked what other nodes, or an operator, have done.
const CHECK: Duration = Duration::from_millis(500);

/// How often the rooms are asked afresh, in case one has been deleted or has failed.
const DOUBT: Duration = Duration::from_secs(10);

/// A result can make a second game due, whose room is then made, and counted if all is over.
const PASSES: usize = 6;

pub(super) async fn run(
    rooms: Arc<Rooms>,
    key: WatchId,
    opener: Address,
    mut requests: Receiver<Box<Request>>,
    glimpses: Arc<Glimpses>,
) {
    let served = async {
        let mut task = Task {
            rooms: &rooms,
            log: Log::load(&*rooms.store, key).await?,
            games: Games::new(&rooms, &glimpses),
            earlier: EarlierRooms::default(),
            wall: Wall::new(),
            followed: 0,
            cause: opener,
        };
        task.serve(&mut requests).await
    };
    // A fault must cost a tournament only its memory: the next visitor loads it afresh.
    let ended = AssertUnwindSafe(served).catch_unwind().await;
    if let Err(error) = ended.unwrap_or(Err(Error::Stopping)) {
        rooms.tournaments.remove(&key);
        while let Some(request) = requests.recv().await {
            refuse(*request, error.clone());
        }
    }
}

fn refuse(request: Request, error: Error) {
    match request {
        Request::Join(.., reply) => drop(reply.send(Err(error))),
        Request::Act(.., reply) => drop(reply.send(Err(error))),
        Request::Read(read) => read(Err(error)),
        Request::Leave(_) | Request::Ping(_) | Request::Resync(_) | Request::Close => {}
    }
}

struct Task<'a> {
    rooms: &'a Arc<Rooms>,
    log: Log<'a, Tournament>,
    games: Games<'a>,
    earlier: EarlierRooms,
    wall: Wall,
    /// The version that the rooms are known to have followed.
    followed: u64,
    /// That of whoever started the round, or else opened the tournament.
    cause: Address,
}

impl Task<'_> {
    async fn serve(&mut self, requests: &mut Receiver<Box<Request>>) -> Result<()> {
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let [mut visited, mut checked, mut doubted] = [Instant::now(); 3];
        let mut has_failed = false;
        loop {
            if let Some(cause) = self.log.lost() {
                if matches!(cause, Error::RoomNotFound) {
                    self.wall.dismiss();
                }
                return Err(cause.clone());
            }
            tokio::select! {
                request = requests.recv() => match request.map(|request| *request) {
                    Some(Request::Close) | None => return Ok(()),
                    Some(request) => {
                        visited = Instant::now();
                        self.handle(request).await;
                    }
                },
                _ = ticks.tick() => {
                    if doubted.elapsed() >= DOUBT {
                        doubted = Instant::now();
                        self.doubt();
                    }
                    // The store has logged any failure, and the next check tries again.
                    if checked.elapsed() >= CHECK {
                        checked = Instant::now();
                        has_failed = self.catch_up().await.is_err();
                        if !has_failed {
                            self.follow_earlier().await;
                        }
                    }
                    has_failed = has_failed || self.settle().await.is_err();
                    self.wall.send_what_is_due(self.log.state(), &mut self.games);
                    let unused = |_: &_, _: &_| requests.sender_strong_count() == 1 && requests.is_empty();
                    if visited.elapsed() >= IDLE && self.earlier.is_done() && self.rooms.tournaments.remove_if(&self.log.id(), unused).is_some() {
                        return Ok(());
                    }
                }
            }
        }
    }

    async fn handle(&mut self, request: Request) {
        if matches!(
            request,
            Request::Join(..) | Request::Read(_) | Request::Act(..)
        ) {
            // Another node may have seen a game end that this one has yet to hear of.
            if matches!(request, Request::Act(Command::Start { .. }, ..)) {
                self.doubt();
            }
            if self.log.is_shared()
                && let Err(error) = self.catch_up().await
            {
                return refuse(request, error);
            }
            // What is stored can be shown even while nothing more can be.
            if let (Err(error), Request::Act(..)) = (self.settle().await, &request) {
                return refuse(request, error);
            }
        }
        let (state, build) = (self.log.state(), &self.rooms.policy.build);
        match request {
            Request::Join(member, token, access, reply) => {
                let feed = match token {
                    Some(token) if state.holder_of(token).is_none() => {
                        Err(Refusal::BadToken.into())
                    }
                    _ => self.wall.add(member, token, access),
                };
                if feed.is_ok() {
                    self.wall.welcome(member, state, &self.games, build);
                }
                drop(reply.send(feed));
            }
            Request::Leave(member) => self.wall.remove(member),
            Request::Ping(member) => self.wall.ping(member),
            Request::Resync(member) => self.wall.welcome(member, state, &self.games, build),
            Request::Read(read) => read(Ok(state)),
            Request::Act(command, address, reply) => {
                drop(reply.send(self.act(command, address).await));
            }
            Request::Close => {}
        }
    }

    async fn act(&mut self, command: Command, address: Address) -> Result<()> {
        self.admit(&command, address)?;
        if self.commit(&command).await? && matches!(command, Command::Start { .. }) {
            self.cause = address;
        }
        if let Command::Change { change, .. } = &command
            && let Some((round, number, order)) = change.for_a_room()
            && round == self.log.state().round()
        {
            match self.games.tell(number, order).await {
                // To the organiser's page, that code would mean that the tournament is gone.
                Err(Error::RoomNotFound) => {
                    self.doubt();
                    return Err(Refusal::NotAllowed("that game has been deleted").into());
                }
                told => told?,
            }
        }
        // The change is stored, so the rooms will follow it, if not now.
        let _ = self.settle().await;
        self.follow_earlier().await;
        Ok(())
    }

    /// Whatever fails is tried again at the next check.
    async fn follow_earlier(&mut self) {
        let followed = self
            .earlier
            .follow(self.rooms, self.log.state(), self.cause);
        if let Ok(Some(as_of)) = followed.await {
            let _ = self.commit(&Command::Followed { as_of }).await;
        }
    }

    /// Counts what a command would add against its sender's share. A round's rooms count as if
    /// they were made one by one.
    fn admit(&self, command: &Command, address: Address) -> Result<()> {
        let (state, policy) = (self.log.state(), &self.rooms.policy);
        match *command {
            Command::Start { by, round } => {
                let rooms = state.rooms_needed(by, round)?;
                if rooms > policy.max_rooms.saturating_sub(self.rooms.stored()) {
                    return Err(Error::ServerFull("rooms"));
                }
                policy.limits.admit_many(Rate::NewRoom, address, rooms)?;
                policy.limits.admit_many(Rate::StoredRoom, address, rooms)
            }
            // The organiser can always add a player.
            Command::Join { by: None, .. } if state.decide(command.clone())?.is_some() => {
                policy.limits.admit_join(address, self.log.id())
            }
            _ => Ok(()),
        }
    }

    async fn commit(&mut self, command: &Command) -> Result<bool> {
        let decide = |state: &Tournament| Ok(state.decide(command.clone())?);
        self.log.commit(decide, |_: &_, _, ()| {}).await
    }

    async fn catch_up(&mut self) -> Result<bool> {
        self.log.catch_up(|_: &_, _, ()| {}).await
    }

    fn doubt(&mut self) {
        self.games.doubt();
        self.followed = 0;
    }

    /// Records the rooms' results, and has the rooms follow the tournament, until neither has news.
    async fn settle(&mut self) -> Result<()> {
        for _ in 0..PASSES {
            let (round, rooms) = (self.log.state().round(), self.games.news(self.log.state()));
            if !rooms.is_empty() {
                self.commit(&Command::Record { round, rooms }).await?;
            }
            if self.followed == self.log.state().version() {
                break;
            }
            // A tournament that has been deleted must not make its rooms again.
            if self.games.lacks_a_room(self.log.state()) {
                self.catch_up().await?;
            }
            if round == self.log.state().round() {
                self.games.follow(self.log.state(), self.cause).await?;
                self.followed = self.log.state().version();
            }
        }
        Ok(())
    }
}
