//! How the rest of the server talks to a room's task.

use std::sync::atomic::{AtomicU64, Ordering};

use siembra_table::ids::{Access, WatchId};
use siembra_table::protocol::{Presence, Snapshot};
use siembra_table::room::Command;
use tokio::sync::{mpsc, oneshot};

use super::{Feed, Hello};
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::store::Entry;

/// One socket's place in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberId(u64);

impl MemberId {
    pub(crate) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Boxed, because a channel keeps space for 32 messages however few are sent.
pub(super) type Inbox = mpsc::Sender<Box<Request>>;
pub(super) type Requests = mpsc::Receiver<Box<Request>>;
pub(super) type Reply<T> = oneshot::Sender<Result<T>>;
pub(super) type Reader = Box<dyn FnOnce(Result<Snapshot>) + Send>;

pub(super) enum Request {
    Join(MemberId, Hello, Address, Reply<Feed>),
    Leave(MemberId),
    Act(Option<MemberId>, Command, Address, Reply<()>),
    Delete(MemberId, Reply<()>),
    Ping(MemberId),
    Seen(MemberId, u64),
    Resync(MemberId),
    Read(Reader),
    /// The store may be ahead of memory.
    Refresh,
    /// Another node has stored this entry, as this version.
    Appended(u64, Entry),
    /// Who is in this room on the other nodes.
    Elsewhere(Presence),
    Close,
}

impl Request {
    /// Whether its answer shows the room without storing anything, and so could be out of date.
    pub(super) fn only_reads(&self) -> bool {
        matches!(self, Self::Join(..) | Self::Read(_) | Self::Delete(..))
    }

    pub(super) fn involves_clock(&self) -> bool {
        !matches!(
            self,
            Self::Ping(_) | Self::Seen(..) | Self::Leave(_) | Self::Elsewhere(_)
        )
    }

    /// Whether a person is behind it. Only such a request keeps a room in memory.
    pub(super) fn is_visit(&self) -> bool {
        !matches!(
            self,
            Self::Refresh | Self::Appended(..) | Self::Elsewhere(_)
        )
    }

    /// Answers for a room that could not be loaded, or is gone.
    pub(super) fn refuse(self, error: Error) {
        match self {
            Self::Join(.., reply) => drop(reply.send(Err(error))),
            Self::Act(.., reply) | Self::Delete(_, reply) => drop(reply.send(Err(error))),
            Self::Read(read) => read(Err(error)),
            Self::Leave(_)
            | Self::Ping(_)
            | Self::Seen(..)
            | Self::Resync(_)
            | Self::Refresh
            | Self::Appended(..)
            | Self::Elsewhere(_)
            | Self::Close => {}
        }
    }
}

/// A room, reached through one of its two links.
pub(crate) struct RoomHandle {
    id: WatchId,
    inbox: Inbox,
    access: Access,
    /// Whose share it draws on.
    address: Address,
}

impl RoomHandle {
    pub(super) fn new(id: WatchId, inbox: Inbox, access: Access, address: Address) -> Self {
        Self {
            id,
            inbox,
            access,
            address,
        }
    }

    pub(crate) fn id(&self) -> WatchId {
        self.id
    }

    pub(crate) fn access(&self) -> Access {
        self.access
    }

    pub(crate) fn may_play(&self) -> Result<()> {
        (self.access == Access::Play)
            .then_some(())
            .ok_or(Error::WatchOnly)
    }

    /// Enters as the holder of the token, or else as a watcher. The feed begins with a welcome.
    /// Joining again replaces the member's earlier feed.
    pub(crate) async fn join(&self, member: MemberId, hello: Hello) -> Result<Feed> {
        if hello.token.is_some() {
            self.may_play()?;
        }
        self.ask(|reply| Request::Join(member, hello, self.address, reply))
            .await
    }

    pub(crate) async fn leave(&self, member: MemberId) {
        self.tell(Request::Leave(member)).await;
    }

    /// Returns once the change is stored and in every feed.
    pub(crate) async fn act(&self, member: MemberId, command: Command) -> Result<()> {
        self.ask(|reply| Request::Act(Some(member), command, self.address, reply))
            .await
    }

    /// As [`Self::act`], for someone who has the players' link but no socket.
    pub(crate) async fn act_without_socket(&self, command: Command) -> Result<()> {
        self.may_play()?;
        self.ask(|reply| Request::Act(None, command, self.address, reply))
            .await
    }

    pub(crate) async fn delete(&self, member: MemberId) -> Result<()> {
        self.ask(|reply| Request::Delete(member, reply)).await
    }

    /// Puts a heartbeat in the member's feed.
    pub(crate) async fn ping(&self, member: MemberId) {
        self.tell(Request::Ping(member)).await;
    }

    pub(crate) async fn seen(&self, member: MemberId, version: u64) {
        self.tell(Request::Seen(member, version)).await;
    }

    /// Answers [`Outgoing::Behind`](super::Outgoing::Behind).
    pub(crate) async fn resync(&self, member: MemberId) {
        self.tell(Request::Resync(member)).await;
    }

    /// Runs `read` on the room's task, so it must be quick.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.ask(|reply| {
            Request::Read(Box::new(|snapshot| {
                let _ = reply.send(snapshot.and_then(read));
            }))
        })
        .await
    }

    async fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.tell(request(reply)).await;
        answer.await.unwrap_or(Err(Error::Stopping))
    }

    /// A room that has closed drops the request, and with it any reply.
    async fn tell(&self, request: Request) {
        let _ = self.inbox.send(request.into()).await;
    }
}
