//! The only helper that knows which store is under test.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use tempfile::TempDir;

use super::postgres::Postgres;

const DAY_MS: i64 = 86_400_000;

/// A database that is empty until a server starts on it, and goes with its last clone.
#[derive(Clone)]
pub struct Database(Arc<Store>);

enum Store {
    Sqlite(TempDir),
    Postgres(Postgres),
}

impl Database {
    /// On PostgreSQL if `SIEMBRA_TEST_POSTGRES` names one, and otherwise on SQLite.
    pub fn new() -> Self {
        match env::var("SIEMBRA_TEST_POSTGRES") {
            Ok(server) => Self(Arc::new(Store::Postgres(Postgres::create(&server)))),
            Err(_) => Self::sqlite(),
        }
    }

    /// For the tests that are about the file itself.
    pub fn sqlite() -> Self {
        Self(Arc::new(Store::Sqlite(TempDir::new().unwrap())))
    }

    pub fn is_postgres(&self) -> bool {
        matches!(*self.0, Store::Postgres(_))
    }

    pub fn file(&self) -> PathBuf {
        match &*self.0 {
            Store::Sqlite(folder) => folder.path().join("rooms.db"),
            Store::Postgres(_) => panic!("only Database::sqlite() has a file"),
        }
    }

    /// The value for `--database`.
    pub fn location(&self) -> OsString {
        match &*self.0 {
            Store::Sqlite(_) => self.file().into(),
            Store::Postgres(postgres) => postgres.url().as_str().into(),
        }
    }

    /// All that the store holds: SQLite's files, its write-ahead log included, or PostgreSQL's rows.
    pub fn bytes(&self) -> Vec<u8> {
        match &*self.0 {
            Store::Sqlite(folder) => fs::read_dir(folder)
                .unwrap()
                .flat_map(|file| fs::read(file.unwrap().path()).unwrap())
                .collect(),
            Store::Postgres(postgres) => postgres.dump().into_bytes(),
        }
    }

    /// Runs one of the operator's commands on it, and returns what that printed.
    pub async fn operate(&self, args: &[&str]) -> String {
        let mut command = super::siembra();
        command.args(args).arg("--database").arg(self.location());
        let output = super::within("it", command.output()).await.unwrap();
        let has_warned = String::from_utf8_lossy(&output.stderr).contains("WARN");
        assert!(output.status.success() && !has_warned, "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn open_file(&self) -> rusqlite::Connection {
        let connection = rusqlite::Connection::open(self.file()).unwrap();
        connection.busy_timeout(super::PATIENCE).unwrap();
        connection
    }

    /// Runs SQL behind the server's back.
    pub fn execute(&self, sql: &str) {
        self.execute_either(sql, sql);
    }

    fn execute_either(&self, on_sqlite: &str, on_postgres: &str) {
        match &*self.0 {
            Store::Sqlite(_) => self.open_file().execute_batch(on_sqlite).unwrap(),
            Store::Postgres(postgres) => drop(postgres.query(on_postgres)),
        }
    }

    pub fn count(&self, table: &str) -> i64 {
        let sql = format!("SELECT count(*) FROM {table}");
        match &*self.0 {
            Store::Sqlite(_) => {
                let connection = self.open_file();
                connection.query_one(&sql, [], |row| row.get(0)).unwrap()
            }
            Store::Postgres(postgres) => postgres.query(&sql)[0].parse().unwrap(),
        }
    }

    /// The JSON of every room's log, in no order.
    pub fn events(&self) -> Vec<String> {
        let sql = "SELECT json FROM events";
        match &*self.0 {
            Store::Sqlite(_) => {
                let connection = self.open_file();
                let mut query = connection.prepare(sql).unwrap();
                let rows = query.query_map([], |row| row.get(0)).unwrap();
                rows.map(Result::unwrap).collect()
            }
            Store::Postgres(postgres) => postgres.query(sql),
        }
    }

    /// As if a server had run on it for so many days.
    pub fn age_rooms(&self, days: i64) {
        let ms = days * DAY_MS;
        self.execute(&format!(
            "UPDATE retention SET running_time = running_time + {ms}"
        ));
    }

    /// As if the date had been wrong by so many days whenever anything was stored.
    pub fn misdate(&self, days: i64) {
        let ms = days * DAY_MS;
        self.execute(&format!(
            "UPDATE rooms SET active_at = active_at + {ms}; UPDATE events SET at = at + {ms}"
        ));
    }

    pub fn refuse_writes(&self) {
        self.execute_either(
            "CREATE TRIGGER refuse BEFORE INSERT ON events
             BEGIN SELECT RAISE(ABORT, 'refused by the test'); END",
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
             AS $$ BEGIN RAISE 'refused by the test'; END $$;
             CREATE TRIGGER refuse BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION refuse()",
        );
    }

    pub fn accept_writes(&self) {
        self.execute_either("DROP TRIGGER refuse", "DROP FUNCTION refuse CASCADE");
    }

    pub fn garble_latest_event(&self) {
        self.execute_either(
            "UPDATE events SET json = '{' WHERE id = (SELECT max(id) FROM events)",
            "UPDATE events SET json = '{' WHERE (watch_id, version) =
             (SELECT watch_id, version FROM events ORDER BY at DESC, version DESC LIMIT 1)",
        );
    }
}
