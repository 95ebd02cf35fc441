//! The only helper that knows which store is under test.

use std::{fs, path::PathBuf, sync::Arc};

use tempfile::TempDir;

/// A database that does not exist until a server starts on it, and goes with its last clone.
#[derive(Clone)]
pub struct Database(Arc<TempDir>);

impl Database {
    pub fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    /// The value for `--database`.
    pub fn location(&self) -> PathBuf {
        self.0.path().join("rooms.db")
    }

    /// Every byte that the store has written, its write-ahead log included.
    pub fn bytes(&self) -> Vec<u8> {
        fs::read_dir(self.0.path())
            .unwrap()
            .flat_map(|file| fs::read(file.unwrap().path()).unwrap())
            .collect()
    }

    /// Runs SQL behind the server's back.
    fn execute(&self, sql: &str) {
        let connection = rusqlite::Connection::open(self.location()).unwrap();
        connection.busy_timeout(super::PATIENCE).unwrap();
        connection.execute_batch(sql).unwrap();
    }

    pub fn refuse_writes(&self) {
        self.execute(
            "CREATE TRIGGER refuse BEFORE INSERT ON events
             BEGIN SELECT RAISE(ABORT, 'refused by the test'); END",
        );
    }

    pub fn garble_latest_event(&self) {
        self.execute("UPDATE events SET json = '{' WHERE id = (SELECT max(id) FROM events)");
    }

    pub fn accept_writes(&self) {
        self.execute("DROP TRIGGER refuse");
    }
}
