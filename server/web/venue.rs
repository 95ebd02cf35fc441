//! What a socket can be open to: a room, or a tournament.

use siembra_table::ids::WatchId;
use siembra_table::protocol::ClientMessage;

use crate::error::{Error, Result};
use crate::limits::{Limits, Pool};
use crate::live::{Feed, Hello, MemberId, RoomHandle, TournamentHandle};

pub(super) trait Venue: Send + Sync + 'static {
    fn key(&self) -> WatchId;

    fn welcomes(limits: &Limits) -> &Pool;

    fn join(&self, member: MemberId, hello: Hello) -> impl Future<Output = Result<Feed>> + Send;

    fn leave(&self, member: MemberId) -> impl Future<Output = ()> + Send;

    fn resync(&self, member: MemberId) -> impl Future<Output = ()> + Send;

    /// Any message after `hello`.
    fn hear(
        &self,
        member: MemberId,
        message: ClientMessage,
    ) -> impl Future<Output = Result<()>> + Send;
}

impl Venue for RoomHandle {
    fn key(&self) -> WatchId {
        self.id()
    }

    fn welcomes(limits: &Limits) -> &Pool {
        &limits.room_welcomes
    }

    fn join(&self, member: MemberId, hello: Hello) -> impl Future<Output = Result<Feed>> + Send {
        self.join(member, hello)
    }

    fn leave(&self, member: MemberId) -> impl Future<Output = ()> + Send {
        self.leave(member)
    }

    fn resync(&self, member: MemberId) -> impl Future<Output = ()> + Send {
        self.resync(member)
    }

    async fn hear(&self, member: MemberId, message: ClientMessage) -> Result<()> {
        match message {
            ClientMessage::Ping => self.ping(member).await,
            ClientMessage::Seen { version } => self.seen(member, version).await,
            ClientMessage::DeleteRoom => self.delete(member).await?,
            message => {
                if let Some(command) = message.command()? {
                    self.act(member, command).await?;
                }
            }
        }
        Ok(())
    }
}

impl Venue for TournamentHandle {
    fn key(&self) -> WatchId {
        self.key()
    }

    fn welcomes(limits: &Limits) -> &Pool {
        &limits.wall_welcomes
    }

    fn join(&self, member: MemberId, hello: Hello) -> impl Future<Output = Result<Feed>> + Send {
        self.join(member, hello.token)
    }

    fn leave(&self, member: MemberId) -> impl Future<Output = ()> + Send {
        self.leave(member)
    }

    fn resync(&self, member: MemberId) -> impl Future<Output = ()> + Send {
        self.resync(member)
    }

    async fn hear(&self, member: MemberId, message: ClientMessage) -> Result<()> {
        let ClientMessage::Ping = message else {
            return Err(Error::bad_message("a tournament takes only hello and ping"));
        };
        self.ping(member).await;
        Ok(())
    }
}
