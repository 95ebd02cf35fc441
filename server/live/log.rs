//! A room tied to its stored log: it changes only by what the store has accepted.

use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::ids::WatchId;
use crate::metrics::METRICS;
use crate::protocol::to_json;
use crate::room::{Event, Founding, Room};
use crate::store::{Appended, Entry, Reading, Store, StoreError};
use crate::time::Timestamp;

pub(super) struct Log<'a> {
    store: &'a dyn Store,
    id: WatchId,
    room: Room,
    /// Why memory can no longer follow the store, once it cannot.
    lost: Option<Error>,
}

/// Stores the first entry of a new room.
pub(super) async fn begin(store: &dyn Store, id: WatchId, founding: &Founding) -> Result<()> {
    match store.append(id, 0, entry(founding), false).await? {
        Appended::Stored => Ok(()),
        Appended::Overtaken => Err(StoreError::new("the new room's id is in use").into()),
    }
}

impl<'a> Log<'a> {
    pub(super) async fn load(store: &'a dyn Store, id: WatchId) -> Result<Self> {
        let entries = read(store, id, 0).await?;
        let (first, rest) = entries.split_first().ok_or(Error::RoomDamaged)?;
        let mut room = Room::new(parse(id, first)?);
        for entry in rest {
            room.apply(parse(id, entry)?);
        }
        Ok(Self {
            store,
            id,
            room,
            lost: None,
        })
    }

    pub(super) fn id(&self) -> WatchId {
        self.id
    }

    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    /// Stores `event` and then applies it. If it is not stored, the room is as it was.
    pub(super) async fn append(&mut self, event: Event) -> Result<Appended> {
        let version = self.room.version();
        let has_started = self.room.has_started() || event.starts_room();
        let began = Instant::now();
        let entry = entry(&event);
        let appending = self
            .store
            .append(self.id, version, entry.clone(), has_started);
        let appended = match appending.await {
            Ok(appended) => appended,
            // Only the answer was lost. Told that nothing changed, the player would do it again.
            Err(_) if self.comes_next(&entry).await => Appended::Stored,
            Err(error) => return Err(error.into()),
        };
        METRICS
            .append_seconds
            .observe(began.elapsed().as_secs_f64());
        if appended == Appended::Stored {
            self.room.apply(event);
        }
        Ok(appended)
    }

    async fn comes_next(&self, entry: &Entry) -> bool {
        let stored = read(self.store, self.id, self.room.version()).await;
        stored.is_ok_and(|entries| entries.first() == Some(entry))
    }

    /// The events that the store has and memory lacks, each to be passed to [`Self::apply`].
    pub(super) async fn missed(&mut self) -> Result<Vec<Event>> {
        let entries = read(self.store, self.id, self.room.version()).await;
        // A gap may mean that the database was restored to before what memory holds.
        if let Err(error @ (Error::RoomNotFound | Error::RoomDamaged)) = &entries {
            self.lost = Some(error.clone());
        }
        entries?.iter().map(|entry| parse(self.id, entry)).collect()
    }

    pub(super) fn apply(&mut self, missed: Event) {
        self.room.apply(missed);
    }

    pub(super) async fn delete(&mut self) -> Result<()> {
        self.store.delete(self.id).await?;
        self.lost = Some(Error::RoomNotFound);
        Ok(())
    }

    pub(super) fn lost(&self) -> Option<&Error> {
        self.lost.as_ref()
    }
}

fn entry(change: &impl Serialize) -> Entry {
    Entry {
        at: Timestamp::now(),
        json: to_json(change),
    }
}

async fn read(store: &dyn Store, id: WatchId, after: u64) -> Result<Vec<Entry>> {
    match store.read(id, after).await? {
        Reading::Entries(entries) => Ok(entries),
        Reading::NoRoom => Err(Error::RoomNotFound),
        Reading::Gap => {
            tracing::error!(room = ?id, "the room's log has a gap");
            Err(Error::RoomDamaged)
        }
    }
}

fn parse<T: DeserializeOwned>(id: WatchId, entry: &Entry) -> Result<T> {
    serde_json::from_str(&entry.json).map_err(|error| {
        // Not the error's text, which may quote what people wrote.
        let (at, column) = (entry.at.0, error.column());
        tracing::error!(room = ?id, at, column, "an entry in the room's log cannot be read");
        Error::RoomDamaged
    })
}
