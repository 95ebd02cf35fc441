//! The task that keeps one machine in memory, whichever machine it is. It loads the log, takes one
//! request at a time, and ends when it is idle or can no longer follow the store.
//!
//! What is particular to rooms and to tournaments is their [`Actor`].

mod feed;
mod handle;
mod members;
mod registry;

use std::future::pending;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use siembra_table::Machine;
use siembra_table::protocol::{ClientMessage, ServerMessage};
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

#[cfg(test)]
pub(super) use self::feed::FEED;
pub(crate) use self::feed::{Feed, Outgoing};
pub(crate) use self::handle::{Handle, Hello, Visitor};
use self::handle::{Request, Requests};
#[cfg(test)]
pub(super) use self::members::HEARTBEAT;
pub(super) use self::members::MAX_SOCKETS;
pub(crate) use self::members::{MemberId, Members};
pub(crate) use self::registry::Registry;
use super::Live;
use super::log::Log;
use crate::error::{Error, Result};
use crate::limits::{Address, Limits, Pool};

/// How long a machine that nobody visits stays in memory: enough for a reload or a change of network.
pub(super) const IDLE: Duration = Duration::from_secs(30);

pub(crate) type Shared<A> = Arc<Mutex<<A as Actor>::Shared>>;

pub(crate) trait Actor: Sized + Send + 'static {
    type Machine: Machine + Send + Sync;
    /// What it is asked to do, by someone who waits for the answer.
    type Command: Send;
    /// What it is told, by someone who does not.
    type Notice: Send;
    /// What it knows of each socket.
    type Member;
    /// What other tasks may look at, or leave for it, without waking it.
    type Shared: Default + Send;
    /// What a reader is shown.
    type View<'a>;

    fn registry(live: &Live) -> &Registry<Self>;

    /// What its welcomes count against until they have been read.
    fn welcomes(limits: &Limits) -> &Pool;

    /// Passes on a socket's message, other than `hello` and `ping`. It runs on the socket's task.
    fn hear(
        handle: &Handle<Self>,
        member: MemberId,
        message: ClientMessage,
    ) -> impl Future<Output = Result<()>> + Send;

    fn new(live: Arc<Live>, log: Log<Self::Machine>, shared: Shared<Self>, opener: Address)
    -> Self;

    fn log(&self) -> &Log<Self::Machine>;

    fn members(&mut self) -> &mut Members<Self::Member>;

    fn view(&self) -> Self::View<'_>;

    /// The version that its members have been sent.
    fn version_sent(&self) -> u64 {
        self.log().state().version()
    }

    /// Comes before it is shown to a newcomer or a reader. Only a write proves that memory is current.
    fn bring_up_to_date(&mut self) -> impl Future<Output = Result<()>> + Send;

    /// The feed begins with a welcome.
    fn join(&mut self, hello: Hello, visitor: Visitor)
    -> impl Future<Output = Result<Feed>> + Send;

    fn leave(&mut self, member: MemberId) {
        self.members().remove(member);
    }

    /// Sends the present state to a member whose feed had fallen behind.
    fn resync(&mut self, member: MemberId) -> impl Future<Output = ()> + Send;

    fn act(
        &mut self,
        member: Option<MemberId>,
        command: Self::Command,
        address: Address,
    ) -> impl Future<Output = Result<()>> + Send;

    fn take_notice(&mut self, notice: Self::Notice) -> impl Future<Output = ()> + Send;

    /// Waits for work of its own to end. It must be safe to cancel.
    fn own_notice(&mut self) -> impl Future<Output = Self::Notice> + Send {
        pending()
    }

    /// Follows up whatever has just happened, and says when [`Self::wake`] is next needed.
    fn follow_up(&mut self) -> Option<Instant>;

    /// Does what is due. It may be woken early.
    fn wake(&mut self) -> impl Future<Output = ()> + Send;

    /// Whether it must stay in memory though nobody visits it.
    fn has_work_left(&self) -> bool {
        false
    }
}

/// Runs until the machine is idle or the server stops. An error means that memory no longer matches the store.
///
/// All work but a command is boxed, so that a task that only waits does not carry its size.
async fn serve<A: Actor>(
    actor: &mut A,
    registry: &Registry<A>,
    requests: &mut Requests<A>,
) -> Result<()> {
    let mut idle_at = Instant::now() + IDLE;
    let mut alarm = pin!(sleep_until(idle_at));
    loop {
        if let Some(cause) = actor.log().lost().cloned() {
            if matches!(cause, Error::RoomNotFound) {
                actor.members().dismiss();
            }
            return Err(cause);
        }
        // An alarm that rings early is harmless, so most moves leave the timer alone.
        let next = idle_at.min(actor.members().heartbeat_due());
        let next = actor.follow_up().map_or(next, |own| own.min(next));
        if alarm.is_elapsed() || next < alarm.deadline() {
            alarm.as_mut().reset(next);
        }
        tokio::select! {
            request = requests.recv() => {
                let request = request.map_or(Request::Close, |request| *request);
                if !matches!(request, Request::Notice(_)) {
                    idle_at = Instant::now() + IDLE;
                }
                match request {
                    Request::Close => return Ok(()),
                    Request::Act(member, command, address, reply) => {
                        let _ = reply.send(actor.act(member, command, address).await);
                    }
                    request => Box::pin(answer(actor, request)).await,
                }
            }
            notice = actor.own_notice() => Box::pin(actor.take_notice(notice)).await,
            () = &mut alarm => {
                Box::pin(actor.wake()).await;
                if actor.members().heartbeat_due() <= Instant::now() {
                    let heartbeat = heartbeat(actor);
                    actor.members().broadcast(heartbeat);
                }
                if idle_at <= Instant::now() {
                    if !actor.has_work_left() && registry.retire(actor.log().id(), requests) {
                        return Ok(());
                    }
                    idle_at = Instant::now() + IDLE;
                }
            }
        }
    }
}

/// A reply that cannot be sent has nobody waiting for it.
async fn answer<A: Actor>(actor: &mut A, request: Request<A>) {
    if matches!(request, Request::Join(..) | Request::Read(_))
        && let Err(error) = actor.bring_up_to_date().await
    {
        return request.refuse(error);
    }
    match request {
        Request::Join(hello, visitor, reply) => {
            drop(reply.send(actor.join(hello, visitor).await));
            // A welcome can be large, and a crowd's must not keep other rooms from the thread.
            yield_now().await;
        }
        Request::Leave(member) => actor.leave(member),
        Request::Ping(member) => {
            let heartbeat = heartbeat(actor);
            actor.members().send(member, heartbeat);
        }
        Request::Resync(member) => {
            actor.members().resume(member);
            actor.resync(member).await;
            yield_now().await;
        }
        Request::Read(read) => read(Ok(actor)),
        Request::Notice(notice) => actor.take_notice(notice).await,
        // `serve` deals with these itself.
        Request::Act(..) | Request::Close => {}
    }
}

fn heartbeat(actor: &impl Actor) -> String {
    let version = actor.version_sent();
    ServerMessage::Heartbeat { version }.encode()
}
