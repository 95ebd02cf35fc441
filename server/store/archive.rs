//! A database as the operator's commands see it. It is not locked or migrated, so a server may be running.

use std::path::PathBuf;

use siembra_table::ids::WatchId;

use super::postgres::Postgres;
use super::sqlite::{
    Export, {self},
};
use super::{Reading, Store, is_postgres, sqlite_path};

pub(crate) struct Archive(Kind);

enum Kind {
    Sqlite(PathBuf, Export),
    Postgres(Postgres),
}

impl Archive {
    pub(crate) async fn open(database: &str) -> anyhow::Result<Self> {
        if is_postgres(database) {
            return Ok(Self(Kind::Postgres(Postgres::visit(database).await?)));
        }
        let path = sqlite_path(database)?;
        Ok(Self(Kind::Sqlite(path.into(), Export::open(path)?)))
    }

    /// The next few rooms, in the order of their ids.
    pub(crate) async fn rooms_after(&self, last: Option<WatchId>) -> anyhow::Result<Vec<WatchId>> {
        let last = last.as_ref().map_or(&[][..], |id| id.as_bytes());
        Ok(match &self.0 {
            Kind::Sqlite(_, export) => export.rooms_after(last)?,
            Kind::Postgres(store) => store.rooms_after(last).await?,
        })
    }

    pub(crate) async fn read(&self, room: WatchId) -> anyhow::Result<Reading> {
        Ok(match &self.0 {
            Kind::Sqlite(_, export) => export.read(room)?,
            Kind::Postgres(store) => store.read(room, 0).await?,
        })
    }

    pub(crate) async fn delete(self, rooms: &[WatchId]) -> anyhow::Result<()> {
        match self.0 {
            Kind::Sqlite(path, export) => {
                drop(export);
                (rooms.iter()).try_for_each(|&room| sqlite::delete_room(&path, room))
            }
            Kind::Postgres(store) => {
                for &room in rooms {
                    store.delete(room).await?;
                }
                Ok(())
            }
        }
    }
}

impl Reading {
    /// Tells a tournament's log from a room's.
    pub(crate) fn is_tournament(&self) -> bool {
        let Self::Entries(entries) = self else {
            return false;
        };
        entries
            .first()
            .is_some_and(|first| first.json.starts_with(r#"{"tournament":"#))
    }
}
