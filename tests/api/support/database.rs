//! The only helper that knows which store is under test.

use std::{fs, path::PathBuf, sync::Arc};

use tempfile::TempDir;

/// A database that does not exist until a server starts on it, and goes with its last clone.
#[derive(Clone)]
pub struct Database(Arc<TempDir>);

impl Database {
    pub fn new() -> Self {
        Self::sqlite()
    }

    /// For the tests that are about the file itself.
    pub fn sqlite() -> Self {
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
    pub fn execute(&self, sql: &str) {
        let connection = rusqlite::Connection::open(self.location()).unwrap();
        connection.busy_timeout(super::PATIENCE).unwrap();
        connection.execute_batch(sql).unwrap();
    }

    pub fn count(&self, table: &str) -> i64 {
        let connection = rusqlite::Connection::open(self.location()).unwrap();
        let sql = format!("SELECT count(*) FROM {table}");
        connection.query_one(&sql, [], |row| row.get(0)).unwrap()
    }

    /// Moves every room's last activity into the past.
    pub fn age_rooms(&self, days: i64) {
        let ms = days * 86_400_000;
        self.execute(&format!("UPDATE rooms SET active_at = active_at - {ms}"));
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
