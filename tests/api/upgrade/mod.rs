//! A database that an earlier release wrote must read the same, and play on.
//!
//! `tests/fixtures/NAME.db` is such a file, or `NAME.sql` a dump of one on PostgreSQL. The `NAME*.json`
//! beside it are what that release answered about it. Never change a released set: add another.

mod alerts;
mod rooms;
mod tournaments;

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::Database;

fn fixture(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{file}"))
}

fn answers_in<T: DeserializeOwned>(file: &str) -> T {
    serde_json::from_slice(&fs::read(fixture(file)).unwrap()).unwrap()
}

fn copy_of(name: &str) -> Database {
    let database = Database::sqlite();
    fs::copy(fixture(&format!("{name}.db")), database.file()).unwrap();
    database
}

/// The fixture for the store under test, and its name. On PostgreSQL the file comes too, by import.
async fn databases(file: &'static str, dump: &'static str) -> Vec<(Database, &'static str)> {
    let database = Database::new();
    if !database.is_postgres() {
        return vec![(copy_of(file), file)];
    }
    database.execute(&fs::read_to_string(fixture(&format!("{dump}.sql"))).unwrap());

    let (copy, imported) = (copy_of(file), Database::new());
    imported
        .operate(&["import", copy.file().to_str().unwrap()])
        .await;
    vec![(database, dump), (imported, file)]
}

async fn databases_of_format_5() -> Vec<(Database, &'static str)> {
    databases("format-5", "format-4-postgres").await
}

/// Objects may have gained fields. Nothing else may differ.
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{path} lost {key}"));
                assert_holds(now, then, &format!("{path}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (at, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{path}[{at}]"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}
