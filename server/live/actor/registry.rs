//! The actors of one kind that are in memory: finding one, starting it, and forgetting it.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use dashmap::DashMap;
use futures_util::FutureExt;
use siembra_table::Machine;
use siembra_table::ids::{Access, LinkId, WatchId};
use tokio::sync::mpsc;

use super::handle::{Inbox, Request, Requests};
use super::{Actor, Handle, Shared, Visitor, serve};
use crate::error::{Error, Result};
use crate::limits::{Address, Permit};
use crate::live::Live;
use crate::live::log::Log;

/// Requests that may wait for one actor. Further senders wait for a place.
const INBOX: usize = 32;

/// The changes that a log counts as at the least while it is loaded, since their size is not known.
const LOADING: usize = 5000;

/// A log with no more changes than this takes little more memory than its sockets, and counts against no share.
const SHORT_LOG: usize = 1000;

pub(crate) struct Running<A: Actor> {
    inbox: Inbox<A>,
    pub(crate) shared: Shared<A>,
}

impl<A: Actor> Running<A> {
    fn handle(&self, id: WatchId, visitor: Visitor) -> Handle<A> {
        Handle {
            id,
            inbox: self.inbox.clone(),
            visitor,
        }
    }

    /// Says whether it will be heard. It never waits, so an actor that is too busy misses the notice.
    pub(crate) fn notify(&self, notice: A::Notice) -> bool {
        self.inbox.try_send(Request::Notice(notice).into()).is_ok()
    }
}

/// By their logs' ids in the store.
pub(crate) struct Registry<A: Actor>(pub(crate) DashMap<WatchId, Running<A>>);

impl<A: Actor> Registry<A> {
    /// Forgets an actor unless someone has a handle to it or a request waiting. Handles are made
    /// under the same lock, so none can appear in between.
    pub(super) fn retire(&self, id: WatchId, requests: &Requests<A>) -> bool {
        let unused = |_: &_, _: &_| requests.sender_strong_count() == 1 && requests.is_empty();
        self.0.remove_if(&id, unused).is_some()
    }

    /// Has each finish what it was asked before now, and then end its members' feeds.
    pub(crate) async fn close(&self) {
        let inboxes: Vec<_> = self.0.iter().map(|it| it.inbox.clone()).collect();
        for inbox in &inboxes {
            let _ = inbox.send(Request::Close.into()).await;
        }
        for inbox in &inboxes {
            inbox.closed().await;
        }
    }
}

impl Live {
    /// Finds the room or the tournament that `link` leads to.
    pub(crate) async fn open<A: Actor>(
        self: &Arc<Self>,
        link: LinkId,
        address: Address,
    ) -> Result<Handle<A>> {
        let ids = (link.candidates()).map(|(id, access)| (A::Machine::KIND.log_id(id), access));
        self.open_first(&ids, address).await
    }

    /// Of these ids, the first that has a log.
    pub(crate) async fn open_first<A: Actor>(
        self: &Arc<Self>,
        ids: &[(WatchId, Access)],
        address: Address,
    ) -> Result<Handle<A>> {
        for &(id, access) in ids {
            if let Some(running) = A::registry(self).0.get(&id) {
                return Ok(running.handle(id, Visitor { access, address }));
            }
        }
        for &(id, access) in ids {
            let changes = self.store.version(id, A::Machine::KIND).await?;
            if changes > 0 {
                let changes = changes.try_into().unwrap_or(usize::MAX).max(LOADING);
                let place = self.policy.limits.logs.take(address, changes).await?;
                return Ok(self.start(id, Visitor { access, address }, Some(place)));
            }
        }
        Err(Error::RoomNotFound)
    }

    /// The task loads the log itself, so a crowd that arrives together causes one load.
    pub(crate) fn start<A: Actor>(
        self: &Arc<Self>,
        id: WatchId,
        visitor: Visitor,
        place: Option<Permit>,
    ) -> Handle<A> {
        let running = A::registry(self).0.entry(id).or_insert_with(|| {
            let ((inbox, requests), shared) = (mpsc::channel(INBOX), Arc::<Mutex<_>>::default());
            let opening = (visitor.address, place.map(Box::new));
            tokio::spawn(run(self.clone(), id, opening, requests, shared.clone()));
            Running { inbox, shared }
        });
        running.handle(id, visitor)
    }
}

async fn run<A: Actor>(
    live: Arc<Live>,
    id: WatchId,
    (opener, mut place): (Address, Option<Box<Permit>>),
    mut requests: Requests<A>,
    shared: Shared<A>,
) {
    let served = AssertUnwindSafe(async {
        let log = Box::pin(Log::load(&live.store, id)).await?;
        let mut actor = A::new(live.clone(), log, shared, opener);
        let changes = usize::try_from(actor.log().state().version()).unwrap_or(usize::MAX);
        match &mut place {
            Some(place) if changes > SHORT_LOG => place.resize(changes),
            _ => place = None,
        }
        serve(&mut actor, A::registry(&live), &mut requests).await
    });
    // A panic must cost a machine only its memory: the next visitor loads it afresh.
    if let Err(error) = served.catch_unwind().await.unwrap_or(Err(Error::Stopping)) {
        // Later visitors try the store afresh. Those who are already here learn the cause.
        A::registry(&live).0.remove(&id);
        while let Some(request) = requests.recv().await {
            request.refuse(error.clone());
        }
    }
}
