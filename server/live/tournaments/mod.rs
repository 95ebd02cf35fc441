//! Tournaments in memory. As with a room, each is one task, started on demand and ended when idle.

mod earlier;
mod games;
mod task;
mod wall;

use std::sync::Arc;

use siembra_table::LogKind;
use siembra_table::ids::{Access, JoinCode, LinkId, RoomId, TokenHash, WatchId};
use siembra_table::protocol::Snapshot;
use siembra_table::tournament::{Command, Founding, Tournament};
use tokio::sync::{mpsc, oneshot};

use self::games::{Glimpse, Glimpses};
use super::handle::Reply;
use super::{Feed, INBOX, MemberId, Rooms};
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::live::log::Log;
use crate::system::{lock, random};

type Inbox = mpsc::Sender<Box<Request>>;
type Reader = Box<dyn FnOnce(Result<&Tournament>) + Send>;

enum Request {
    Join(MemberId, Option<TokenHash>, Access, Reply<Feed>),
    Leave(MemberId),
    Ping(MemberId),
    Resync(MemberId),
    Act(Command, Address, Reply<()>),
    Read(Reader),
    Close,
}

pub(super) struct LiveTournament {
    inbox: Inbox,
    glimpses: Arc<Glimpses>,
}

/// A tournament, reached through one of its two links. It stays in memory while this lives.
pub(crate) struct TournamentHandle {
    key: WatchId,
    inbox: Inbox,
    access: Access,
    address: Address,
}

impl Rooms {
    pub(crate) async fn create_tournament(&self, founding: &mut Founding) -> Result<()> {
        let (key, tables) = (
            founding.tournament.watch_id().of_tournament(),
            self.store.side_tables(),
        );
        // One code in millions is taken, so a second draw is enough.
        if tables
            .holder_of_code(founding.code.clone())
            .await?
            .is_some()
        {
            founding.code = random::join_code();
        }
        self.found::<Tournament>(key, founding, self.policy.max_rooms)
            .await?;
        tables.put_code(founding.code.clone(), key).await?;
        tracing::info!(tournament = ?founding.tournament, "made a tournament");
        Ok(())
    }

    pub(crate) async fn open_tournament(
        self: &Arc<Self>,
        link: LinkId,
        address: Address,
    ) -> Result<TournamentHandle> {
        let readings = link
            .readings()
            .map(|(id, access)| (id.of_tournament(), access));
        let known = readings
            .iter()
            .find(|(key, _)| self.tournaments.contains_key(key));
        for &(key, access) in known.map_or(&readings[..], std::slice::from_ref) {
            if known.is_some() || self.store.version(key, LogKind::Tournament).await? > 0 {
                return Ok(self.start_tournament(key, access, address));
            }
        }
        Err(Error::RoomNotFound)
    }

    /// The tournament that has this code, while it can be joined.
    pub(crate) async fn find_tournament(
        self: &Arc<Self>,
        code: JoinCode,
        address: Address,
    ) -> Result<RoomId> {
        let key = self.store.side_tables().holder_of_code(code).await?;
        let found = self.start_tournament(key.ok_or(Error::NoSuchCode)?, Access::Play, address);
        found
            .read(|it| {
                it.is_joining_open()
                    .then(|| it.id())
                    .ok_or(Error::NoSuchCode)
            })
            .await
    }

    /// A tournament's room, read from the store and not kept in memory.
    pub(crate) async fn read_room(&self, id: RoomId) -> Result<siembra_table::room::Room> {
        Ok(Log::load(&*self.store, id.watch_id()).await?.into_state())
    }

    fn start_tournament(
        self: &Arc<Self>,
        key: WatchId,
        access: Access,
        address: Address,
    ) -> TournamentHandle {
        let live = self.tournaments.entry(key).or_insert_with(|| {
            let ((inbox, requests), glimpses) = (mpsc::channel(INBOX), Arc::<Glimpses>::default());
            tokio::spawn(task::run(
                self.clone(),
                key,
                address,
                requests,
                glimpses.clone(),
            ));
            LiveTournament { inbox, glimpses }
        });
        let inbox = live.inbox.clone();
        TournamentHandle {
            key,
            inbox,
            access,
            address,
        }
    }

    /// Leaves word of a room's change for its tournament, if that is in memory. It never waits.
    pub(super) fn tell_tournament(&self, now: Snapshot) {
        if let Some(fixture) = now.room.fixture()
            && let Some(live) = self
                .tournaments
                .get(&fixture.tournament.watch_id().of_tournament())
        {
            lock(&live.glimpses).insert((fixture.round, fixture.game), Glimpse::of(now, fixture));
        }
    }

    pub(super) async fn close_tournaments(&self) {
        let inboxes: Vec<_> = self.tournaments.iter().map(|it| it.inbox.clone()).collect();
        for inbox in inboxes {
            let _ = inbox.send(Request::Close.into()).await;
            inbox.closed().await;
        }
    }
}

impl TournamentHandle {
    /// Its key in the store.
    pub(crate) fn key(&self) -> WatchId {
        self.key
    }

    pub(crate) fn access(&self) -> Access {
        self.access
    }

    pub(crate) fn may_play(&self) -> Result<()> {
        (self.access == Access::Play)
            .then_some(())
            .ok_or(Error::WatchOnly)
    }

    /// The feed begins with a welcome.
    pub(crate) async fn join(&self, member: MemberId, token: Option<TokenHash>) -> Result<Feed> {
        if token.is_some() {
            self.may_play()?;
        }
        self.ask(|reply| Request::Join(member, token, self.access, reply))
            .await
    }

    pub(crate) async fn leave(&self, member: MemberId) {
        self.tell(Request::Leave(member)).await;
    }

    pub(crate) async fn ping(&self, member: MemberId) {
        self.tell(Request::Ping(member)).await;
    }

    pub(crate) async fn resync(&self, member: MemberId) {
        self.tell(Request::Resync(member)).await;
    }

    /// Returns once the change is stored, and the rooms have followed it.
    pub(crate) async fn act(&self, command: Command) -> Result<()> {
        self.may_play()?;
        self.ask(|reply| Request::Act(command, self.address, reply))
            .await
    }

    /// Runs `read` on the tournament's task, so it must be quick.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Tournament) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.ask(|reply| Request::Read(Box::new(|state| drop(reply.send(state.and_then(read))))))
            .await
    }

    async fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.tell(request(reply)).await;
        answer.await.unwrap_or(Err(Error::Stopping))
    }

    async fn tell(&self, request: Request) {
        let _ = self.inbox.send(request.into()).await;
    }
}
