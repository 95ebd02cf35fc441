//! The messages that wait for one socket. Sending never waits, so a slow reader delays nobody.
//!
//! Tokio's channel would do, but it keeps 2 KiB or more for each socket, where a feed is nearly
//! always empty.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use crate::net::TextFrame;
use crate::system::lock;

/// Messages that may wait for one socket.
pub(crate) const FEED: usize = 64;

/// With this many bytes waiting, a feed is full however few its messages are.
const FEED_BYTES: usize = 256 * 1024;

#[derive(Debug)]
pub(crate) enum Outgoing {
    Text(TextFrame),
    /// The feed filled up here, and gets nothing more until the socket asks for a resync.
    Behind,
    /// The room or the tournament no longer exists.
    Deleted,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Outgoing>,
    reader: Option<Waker>,
    has_ended: bool,
}

impl Queue {
    fn bytes(&self) -> usize {
        let size = |outgoing: &Outgoing| match outgoing {
            Outgoing::Text(text) => text.bytes().len(),
            Outgoing::Behind | Outgoing::Deleted => 0,
        };
        self.waiting.iter().map(size).sum()
    }
}

/// The socket's end.
pub(crate) struct Feed(Arc<Mutex<Queue>>);

/// The actor's end. Dropping it ends the feed.
pub(super) struct Outlet {
    queue: Arc<Mutex<Queue>>,
    is_behind: bool,
}

pub(super) fn open() -> (Outlet, Feed) {
    let queue = Arc::<Mutex<Queue>>::default();
    let (feed, is_behind) = (Feed(queue.clone()), false);
    (Outlet { queue, is_behind }, feed)
}

impl Feed {
    /// `None` once the feed has ended and all of it has been read. It is safe to cancel.
    pub(crate) async fn recv(&mut self) -> Option<Outgoing> {
        poll_fn(|context| {
            let mut queue = lock(&self.0);
            let next = queue.waiting.pop_front();
            if next.is_some() || queue.has_ended {
                return Poll::Ready(next);
            }
            queue.reader = Some(context.waker().clone());
            Poll::Pending
        })
        .await
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.0).waiting.is_empty()
    }

    /// Takes all that is waiting now.
    pub(crate) fn drain(&mut self) -> VecDeque<Outgoing> {
        std::mem::take(&mut lock(&self.0).waiting)
    }
}

impl Outlet {
    pub(super) fn send(&mut self, text: TextFrame) {
        if self.is_behind {
            return;
        }
        self.is_behind = self.change(|queue| {
            // The last place is kept for the marker.
            let is_full = queue.waiting.len() + 1 >= FEED || queue.bytes() >= FEED_BYTES;
            let next = if is_full {
                Outgoing::Behind
            } else {
                Outgoing::Text(text)
            };
            queue.waiting.push_back(next);
            is_full
        });
    }

    /// Lets a feed that fell behind take messages again.
    pub(super) fn resume(&mut self) {
        self.is_behind = false;
    }

    /// Ends the feed with word that the room has been deleted.
    pub(super) fn dismiss(self) {
        self.change(|queue| queue.waiting.push_back(Outgoing::Deleted));
    }

    /// Changes the queue, and then wakes its reader.
    fn change<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = lock(&self.queue);
        let (outcome, reader) = (change(&mut queue), queue.reader.take());
        drop(queue);
        if let Some(reader) = reader {
            reader.wake();
        }
        outcome
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.change(|queue| queue.has_ended = true);
    }
}
