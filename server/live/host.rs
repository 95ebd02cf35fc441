//! A room's task. It takes one request at a time: decide, store, then tell everyone.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use siembra_core::Step;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::audience::Audience;
use super::handle::Request;
use super::log::Log;
use super::opponent::Opponent;
use super::{Feed, MemberId, Rooms};
use crate::error::Result;
use crate::ids::{TokenHash, WatchId};
use crate::protocol::{Move, ServerMessage, State};
use crate::room::{COMPUTER, Command, Event, Refusal, Seats};
use crate::store::{Appended, StoreError};

/// How long a room with nobody in it stays in memory: enough for a reload or a change of network.
pub(super) const IDLE: Duration = Duration::from_secs(30);

/// How often a command is decided again after the store turned out to be ahead of memory.
const MAX_ATTEMPTS: usize = 8;

pub(super) async fn run(rooms: Arc<Rooms>, id: WatchId, mut requests: mpsc::Receiver<Request>) {
    match Log::load(&*rooms.store, id).await {
        Ok(log) => {
            let mut host = Host {
                rooms: &rooms,
                audience: Audience::new(log.room().level().map(|_| COMPUTER)),
                opponent: Opponent::new(&rooms.computer),
                log,
                idle_at: Instant::now() + IDLE,
            };
            host.serve(&mut requests).await;
        }
        Err(error) => {
            // Later visitors try the store afresh. Those who are already here learn the cause.
            rooms.live.remove(&id);
            while let Some(request) = requests.recv().await {
                request.refuse(error.clone());
            }
        }
    }
}

struct Host<'a> {
    rooms: &'a Rooms,
    log: Log<'a>,
    audience: Audience,
    opponent: Opponent<'a>,
    idle_at: Instant,
}

impl Host<'_> {
    async fn serve(&mut self, requests: &mut mpsc::Receiver<Request>) {
        let mut alarm = pin!(sleep_until(self.idle_at));
        loop {
            tokio::select! {
                request = requests.recv() => match request {
                    Some(Request::Close) | None => return,
                    Some(request) => {
                        self.idle_at = Instant::now() + IDLE;
                        self.handle(request).await;
                    }
                },
                command = self.opponent.next_move() => {
                    // Nobody waits for the answer. If the move is not stored, it thinks again.
                    if let Some(command) = command {
                        let _ = self.commit(None, &command).await;
                    }
                }
                () = &mut alarm => {
                    if self.idle_at <= Instant::now() {
                        if self.rooms.retire(self.log.id(), requests) {
                            return;
                        }
                        self.idle_at = Instant::now() + IDLE;
                    }
                    self.audience.send_what_is_due(self.log.room().version());
                }
            }
            let has_opponent = self.audience.presence().connected[COMPUTER.other()];
            self.opponent.attend(self.log.room(), has_opponent);

            // An alarm that rings early is harmless, so most moves leave the timer alone.
            let next = self.idle_at.min(self.audience.next_due());
            if alarm.is_elapsed() || next < alarm.deadline() {
                alarm.as_mut().reset(next);
            }
        }
    }

    /// A reply that cannot be sent has nobody waiting for it.
    async fn handle(&mut self, request: Request) {
        match request {
            Request::Join(member, token, reply) => drop(reply.send(self.join(member, token))),
            Request::Leave(member) => self.audience.remove(member),
            Request::Act(member, command, reply) => {
                let sender = self.audience.token_of(member);
                let _ = reply.send(self.commit(sender, &command).await);
            }
            Request::Sit(token, name, reply) => {
                let seated = self.commit(None, &Command::Sit { token, name }).await;
                let _ = reply.send(seated.map(|()| self.log.room().seats_of(token)));
            }
            Request::Ping(member) => {
                let version = self.log.room().version();
                let heartbeat = ServerMessage::Heartbeat { version };
                self.audience.send(member, &heartbeat);
            }
            Request::Resync(member) => {
                let update = update(&self.log, None, &[]);
                self.audience.resync(member, &update);
            }
            Request::Read(read) => read(Ok((self.log.room(), self.log.id()))),
            Request::Close => {}
        }
    }

    fn join(&mut self, member: MemberId, token: Option<TokenHash>) -> Result<Feed> {
        let room = self.log.room();
        let seats = token.map_or(Seats::NONE, |token| room.seats_of(token));
        if token.is_some() && seats == Seats::NONE {
            return Err(Refusal::BadToken.into());
        }
        let feed = self.audience.add(member, token, seats);
        let welcome = ServerMessage::Welcome {
            seats,
            state: State::of(room, self.log.id()),
            presence: self.audience.presence(),
            build: &self.rooms.build,
        };
        self.audience.send(member, &welcome);
        Ok(feed)
    }

    async fn commit(&mut self, sender: Option<TokenHash>, command: &Command) -> Result<()> {
        for _ in 0..MAX_ATTEMPTS {
            let Some(decision) = self.log.room().decide(sender, command)? else {
                return Ok(());
            };
            let cause = match &decision.event {
                Event::Moved(ply) => Some(Move::from(ply)),
                _ => None,
            };
            match self.log.append(decision.event).await? {
                Appended::Stored => {
                    let update = update(&self.log, cause, &decision.steps);
                    self.audience.broadcast(&update);
                    return Ok(());
                }
                Appended::Overtaken => {
                    self.log.catch_up().await?;
                    self.audience.broadcast(&update(&self.log, None, &[]));
                }
            }
        }
        Err(StoreError::new("the room is changing too fast").into())
    }
}

fn update<'a>(log: &'a Log, cause: Option<Move>, steps: &'a [Step]) -> ServerMessage<'a> {
    let state = State::of(log.room(), log.id());
    ServerMessage::Update {
        state,
        cause,
        steps,
    }
}
