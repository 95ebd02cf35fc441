//! How the rest of the server talks to an [`Actor`].

use futures_util::{FutureExt, TryFutureExt};
use siembra_table::ids::{Access, TokenHash, WatchId};
use tokio::sync::{mpsc, oneshot};

use super::{Actor, Feed, MemberId};
use crate::error::{Error, Result};
use crate::limits::Address;

/// Boxed, because a channel keeps space for 32 messages however few are sent.
pub(super) type Inbox<A> = mpsc::Sender<Box<Request<A>>>;
pub(super) type Requests<A> = mpsc::Receiver<Box<Request<A>>>;
type Reply<T> = oneshot::Sender<Result<T>>;
type Reader<A> = Box<dyn FnOnce(Result<&A>) + Send>;

/// A socket that has said `hello`, and what it said.
#[derive(Clone, Copy)]
pub(crate) struct Hello {
    pub(crate) member: MemberId,
    pub(crate) token: Option<TokenHash>,
    pub(crate) organiser: Option<TokenHash>,
    pub(crate) is_passive: bool,
    pub(crate) wants_changes: bool,
}

impl Hello {
    /// That of a new socket.
    #[cfg(test)]
    pub(crate) fn of(token: Option<TokenHash>) -> Self {
        Self {
            member: MemberId::unique(),
            token,
            organiser: None,
            is_passive: false,
            wants_changes: false,
        }
    }
}

/// Whoever has followed a link.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub(crate) access: Access,
    /// Whose share they draw on.
    pub(crate) address: Address,
}

pub(super) enum Request<A: Actor> {
    Join(Hello, Visitor, Reply<Feed>),
    Leave(MemberId),
    Ping(MemberId),
    Resync(MemberId),
    Act(Option<MemberId>, A::Command, Address, Reply<()>),
    Read(Reader<A>),
    Notice(A::Notice),
    Close,
}

impl<A: Actor> Request<A> {
    /// Answers for a machine that could not be loaded, or is gone.
    pub(super) fn refuse(self, error: Error) {
        match self {
            Self::Join(.., reply) => drop(reply.send(Err(error))),
            Self::Act(.., reply) => drop(reply.send(Err(error))),
            Self::Read(read) => read(Err(error)),
            Self::Leave(_) | Self::Ping(_) | Self::Resync(_) | Self::Notice(_) | Self::Close => {}
        }
    }
}

/// A room or a tournament, reached through one of its two links. It stays in memory while this lives.
pub(crate) struct Handle<A: Actor> {
    pub(super) id: WatchId,
    pub(super) inbox: Inbox<A>,
    pub(super) visitor: Visitor,
}

impl<A: Actor> Handle<A> {
    pub(crate) fn log_id(&self) -> WatchId {
        self.id
    }

    pub(crate) fn access(&self) -> Access {
        self.visitor.access
    }

    pub(crate) fn may_play(&self) -> Result<()> {
        (self.access() == Access::Play)
            .then_some(())
            .ok_or(Error::WatchOnly)
    }

    /// Enters as the holder of the token, or else as a watcher. The feed begins with a welcome.
    /// Joining again replaces the member's earlier feed.
    pub(crate) async fn join(&self, hello: Hello) -> Result<Feed> {
        if hello.token.is_some() {
            self.may_play()?;
        }
        self.ask(|reply| Request::Join(hello, self.visitor, reply))
            .await
    }

    pub(crate) async fn leave(&self, member: MemberId) {
        self.send(Request::Leave(member)).await;
    }

    /// Puts a heartbeat in the member's feed.
    pub(crate) async fn ping(&self, member: MemberId) {
        self.send(Request::Ping(member)).await;
    }

    /// Answers [`Outgoing::Behind`](super::Outgoing::Behind).
    pub(crate) async fn resync(&self, member: MemberId) {
        self.send(Request::Resync(member)).await;
    }

    /// For someone who has the players' link but no socket. It returns once the change is stored.
    pub(crate) async fn act(&self, command: impl Into<A::Command>) -> Result<()> {
        self.may_play()?;
        self.act_as(None, command).await
    }

    pub(crate) async fn act_as(
        &self,
        member: Option<MemberId>,
        command: impl Into<A::Command>,
    ) -> Result<()> {
        self.ask(|reply| Request::Act(member, command.into(), self.visitor.address, reply))
            .await
    }

    pub(crate) async fn notify(&self, notice: A::Notice) {
        self.send(Request::Notice(notice)).await;
    }

    /// Runs `read` on the actor's task, so it must be quick.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        read: impl for<'a> FnOnce(A::View<'a>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.ask(|reply| {
            Request::Read(Box::new(|actor| {
                let _ = reply.send(actor.and_then(|actor| read(actor.view())));
            }))
        })
        .await
    }

    fn ask<T>(
        &self,
        request: impl FnOnce(Reply<T>) -> Request<A>,
    ) -> impl Future<Output = Result<T>> {
        let (reply, answer) = oneshot::channel();
        let sent = self.send(request(reply));
        sent.then(|()| answer.unwrap_or_else(|_| Err(Error::Stopping)))
    }

    /// A task that has ended drops the request, and with it any reply. This and [`Self::ask`] are
    /// not `async`, because their futures would then keep space for the request, in every socket.
    fn send(&self, request: Request<A>) -> impl Future<Output = ()> {
        self.inbox.send(request.into()).map(drop)
    }
}
