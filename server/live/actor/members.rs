//! The sockets that are open to one actor.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::Instant;

use super::feed::{self, Feed, Outlet};
use crate::net::TextFrame;

/// For the watchers, and apart from them for the players, so that a crowd keeps no player out.
pub(crate) const MAX_SOCKETS: usize = 10_000;

/// Under the promised 25 s by more than a slow write can hold up an actor.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(20);

/// One socket's place among the members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberId(u64);

impl MemberId {
    pub(crate) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// `T` is what the actor knows of each.
pub(crate) struct Members<T> {
    /// In order of arrival, so that the players are usually told before a crowd. Boxed,
    /// because the map keeps space for eleven however few there are.
    all: BTreeMap<MemberId, Box<(T, Outlet)>>,
    heartbeat_due: Instant,
}

impl<T> Members<T> {
    pub(crate) fn new() -> Self {
        Self {
            all: BTreeMap::new(),
            heartbeat_due: Instant::now() + HEARTBEAT,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn get(&self, id: MemberId) -> Option<&T> {
        self.all.get(&id).map(|member| &member.0)
    }

    pub(crate) fn get_mut(&mut self, id: MemberId) -> Option<&mut T> {
        self.all.get_mut(&id).map(|member| &mut member.0)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.all.values().map(|member| &member.0)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (MemberId, &mut T)> {
        self.all.iter_mut().map(|(&id, member)| (id, &mut member.0))
    }

    pub(crate) fn add(&mut self, id: MemberId, member: T) -> Feed {
        if self.all.is_empty() {
            self.heartbeat_due = Instant::now() + HEARTBEAT;
        }
        let (outlet, feed) = feed::open();
        self.all.insert(id, Box::new((member, outlet)));
        feed
    }

    pub(crate) fn remove(&mut self, id: MemberId) -> Option<T> {
        self.all.remove(&id).map(|member| member.0)
    }

    pub(crate) fn send(&mut self, id: MemberId, text: String) {
        if let Some(member) = self.all.get_mut(&id) {
            member.1.send(text.into());
        }
    }

    /// Those whom it is for share one copy. `is_for` may note what each has now been told.
    pub(crate) fn send_to(&mut self, is_for: impl Fn(&mut T) -> bool, text: String) {
        let text = TextFrame::from(text);
        for member in self.all.values_mut() {
            if is_for(&mut member.0) {
                member.1.send(text.clone());
            }
        }
    }

    pub(crate) fn broadcast(&mut self, text: String) {
        let text = TextFrame::from(text);
        self.broadcast_each(|_| text.clone());
    }

    /// Everyone is sent something, so nobody needs a heartbeat for a while.
    pub(crate) fn broadcast_each(&mut self, text_for: impl Fn(&T) -> TextFrame) {
        self.heartbeat_due = Instant::now() + HEARTBEAT;
        for member in self.all.values_mut() {
            member.1.send(text_for(&member.0));
        }
    }

    pub(super) fn heartbeat_due(&self) -> Instant {
        self.heartbeat_due
    }

    /// Lets a feed that fell behind take messages again.
    pub(super) fn resume(&mut self, id: MemberId) {
        if let Some(member) = self.all.get_mut(&id) {
            member.1.resume();
        }
    }

    /// Tells everyone that what they had open has been deleted.
    pub(super) fn dismiss(&mut self) {
        for member in std::mem::take(&mut self.all).into_values() {
            member.1.dismiss();
        }
    }
}
