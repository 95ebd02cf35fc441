//! A [`Machine`] tied to its stored log: it changes only by what the store has accepted, and
//! nobody is told of a change before that.

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;
use siembra_table::ids::WatchId;
use siembra_table::json::to_json;
use siembra_table::time::Timestamp;
use siembra_table::{Machine, Unreadable, read_entry};

use crate::error::{Error, Result};
use crate::metrics::METRICS;
use crate::store::{Append, Appended, Entry, Reading, Store, StoreError};
use crate::system::WallClock;

/// How often a change is decided again after the store turned out to be ahead of memory.
const MAX_ATTEMPTS: usize = 8;

/// A log that has missed more events than this jumps to the present instead of telling each.
const RETOLD_EVENTS: usize = 32;

pub(crate) struct Log<M> {
    store: Arc<dyn Store>,
    id: WatchId,
    state: M,
    /// Why memory can no longer follow the store, once it cannot.
    lost: Option<Error>,
}

/// Hears of each change: the new state, the version before it, and the news.
pub(crate) trait Tell<M: Machine>: FnMut(&M, u64, M::News) {}

impl<M: Machine, F: FnMut(&M, u64, M::News)> Tell<M> for F {}

impl<M: Machine> Log<M> {
    /// Stores the first entry of a new log.
    pub(crate) async fn begin(
        store: &dyn Store,
        id: WatchId,
        (at, first): (Timestamp, &M::Founding),
    ) -> Result<Appended> {
        let append = Append {
            log: id,
            kind: M::KIND,
            version: 0,
            entry: entry(at, first),
            has_started: false,
            wake_at: M::new(first.clone(), at).wake_at(),
        };
        Ok(store.append(append).await?)
    }

    pub(crate) async fn load(store: &Arc<dyn Store>, id: WatchId) -> Result<Self> {
        let state = fold(id, store.read(id, 0).await?, |_, _| {}).await?;
        Ok(Self {
            store: store.clone(),
            id,
            state,
            lost: None,
        })
    }

    pub(crate) fn id(&self) -> WatchId {
        self.id
    }

    pub(crate) fn state(&self) -> &M {
        &self.state
    }

    pub(crate) fn into_state(self) -> M {
        self.state
    }

    pub(crate) fn lost(&self) -> Option<&Error> {
        self.lost.as_ref()
    }

    /// Decides, stores, and then tells. Says whether there was anything to store. After an error
    /// the state is as the store has it.
    ///
    /// Every room carries this future's size, so what it seldom does is boxed.
    pub(crate) async fn commit(
        &mut self,
        decide: impl Fn(&M) -> Result<Option<M::Event>>,
        mut tell: impl Tell<M>,
    ) -> Result<bool> {
        for _ in 0..MAX_ATTEMPTS {
            let event = match decide(&self.state) {
                Ok(Some(event)) => event,
                // Only an append proves that memory was current, and this answer makes none.
                _ if self.is_shared() && Box::pin(self.catch_up(&mut tell)).await? => continue,
                unchanged => return unchanged.map(|_| false),
            };
            let at = Timestamp::now();
            if self.append(at, &event).await? == Appended::Stored {
                self.apply_and_tell(event, at, &mut tell);
                return Ok(true);
            }
            Box::pin(self.catch_up(&mut tell)).await?;
        }
        Err(StoreError::new("it is changing too fast").into())
    }

    /// Stores an event that has happened elsewhere, unless the log has moved on.
    pub(crate) async fn record(&mut self, at: Timestamp, event: M::Event) -> Result<Appended> {
        let appended = self.append(at, &event).await?;
        if appended == Appended::Stored {
            self.state.apply(event, at);
        }
        Ok(appended)
    }

    /// Whether other nodes may append to it, so that memory may be behind at any moment.
    pub(crate) fn is_shared(&self) -> bool {
        self.store.cluster().is_some()
    }

    /// Applies and tells what was stored elsewhere. Says whether there was any.
    pub(crate) async fn catch_up(&mut self, mut tell: impl Tell<M>) -> Result<bool> {
        let before = self.state.version();
        let missed = read(&*self.store, self.id, before)
            .await
            .and_then(|entries| {
                let events = entries
                    .iter()
                    .map(|entry| Ok((parse(self.id, entry)?, entry.at)));
                events.collect::<Result<Vec<_>>>()
            });
        // Only an outage passes. A gap may mean a restore to before what memory holds.
        self.lost = (missed.as_ref().err().cloned()).filter(|why| !matches!(why, Error::Store(_)));
        let missed = missed?;
        if missed.len() > RETOLD_EVENTS {
            for (event, at) in missed {
                self.state.apply(event, at);
            }
            tell(&self.state, before, M::News::default());
        } else {
            for (event, at) in missed {
                self.apply_and_tell(event, at, &mut tell);
            }
        }
        Ok(self.state.version() > before)
    }

    /// Applies and tells an entry that another node has stored as `version`. It reads the store
    /// only if something came before it.
    pub(crate) async fn follow(
        &mut self,
        version: u64,
        entry: &Entry,
        mut tell: impl Tell<M>,
    ) -> Result<()> {
        if version == self.state.version() + 1
            && let Ok(event) = parse(self.id, entry)
        {
            self.apply_and_tell(event, entry.at, &mut tell);
        } else if version > self.state.version() {
            self.catch_up(tell).await?;
        }
        Ok(())
    }

    pub(crate) async fn delete(&mut self) -> Result<()> {
        self.store.delete(self.id).await?;
        self.lost = Some(Error::RoomNotFound);
        Ok(())
    }

    fn apply_and_tell(&mut self, event: M::Event, at: Timestamp, tell: &mut impl Tell<M>) {
        let (before, news) = (self.state.version(), self.state.news(&event));
        self.state.apply(event, at);
        tell(&self.state, before, news);
    }

    async fn append(&self, at: Timestamp, event: &M::Event) -> Result<Appended> {
        let (store, id, version) = (&*self.store, self.id, self.state.version());
        let began = Instant::now();
        let storing = store.append(Append {
            log: id,
            kind: M::KIND,
            version,
            entry: entry(at, event),
            has_started: self.state.has_started_with(event),
            wake_at: self.state.wake_at_with(event),
        });
        let appended = match storing.await {
            Ok(appended) => appended,
            Err(error) => match Box::pin(read(store, id, version)).await {
                // Only the answer was lost. Told that nothing changed, the player would do it again.
                Ok(entries) if entries.first() == Some(&entry(at, event)) => Appended::Stored,
                _ => return Err(error.into()),
            },
        };
        let seconds = began.elapsed().as_secs_f64();
        METRICS.append_seconds.observe(seconds);
        Ok(appended)
    }
}

fn entry(at: Timestamp, change: &impl Serialize) -> Entry {
    let json = to_json(change);
    Entry { at, json }
}

/// The state that a whole log leads to. `see` is shown each state on the way, and its time.
pub(crate) async fn fold<M: Machine>(
    id: WatchId,
    log: Reading,
    mut see: impl FnMut(&M, Timestamp),
) -> Result<M> {
    let entries = entries(id, log)?;
    let (first, rest) = entries.split_first().ok_or(Error::RoomDamaged)?;
    let mut state = M::new(parse(id, first)?, first.at);
    see(&state, first.at);
    for entry in rest {
        // A long log must not hold up the other rooms on this thread.
        tokio::task::consume_budget().await;
        state.apply(parse(id, entry)?, entry.at);
        see(&state, entry.at);
    }
    Ok(state)
}

async fn read(store: &dyn Store, id: WatchId, after: u64) -> Result<Vec<Entry>> {
    entries(id, store.read(id, after).await?)
}

fn entries(id: WatchId, reading: Reading) -> Result<Vec<Entry>> {
    match reading {
        Reading::Entries(entries) => Ok(entries),
        Reading::NoLog => Err(Error::RoomNotFound),
        Reading::Gap => {
            tracing::error!(room = ?id, "the room's log has a gap");
            Err(Error::RoomDamaged)
        }
    }
}

fn parse<T: DeserializeOwned>(id: WatchId, entry: &Entry) -> Result<T> {
    read_entry(&entry.json).map_err(|why| match why {
        Unreadable::TooNew(unknown) => {
            tracing::error!(room = ?id, unknown, "a newer Siembra wrote to this room, so upgrade");
            Error::RoomTooNew(unknown)
        }
        Unreadable::Damaged { column } => {
            tracing::error!(room = ?id, at = entry.at.0, column, "an entry in the room's log cannot be read");
            Error::RoomDamaged
        }
    })
}

#[cfg(test)]
mod tests;
