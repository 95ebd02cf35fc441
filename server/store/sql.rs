//! The SQL that both stores take, so that all but the logs' own paths are written once.

use async_trait::async_trait;
use rusqlite::types::FromSql;
pub(super) use rusqlite::types::Value;
use siembra_table::LogKind;
use siembra_table::ids::WatchId;

use super::{Result, StoreError};

/// What a statement is for, by which each store chooses a connection.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Read,
    /// A read of many rows, which no player should wait behind. It stops at any damage in the file.
    Scan,
    /// As durable as a move.
    Write,
    /// A write that comes often, and that moves should not wait behind.
    LightWrite,
}

pub(crate) struct Row(pub(super) Vec<Value>);

impl Row {
    pub(super) fn get<T: FromSql>(&self, column: usize) -> Result<T> {
        let value = self.0.get(column).map(|it| T::column_result(it.into()));
        (value.and_then(Result::ok))
            .ok_or_else(|| StoreError::new("a stored value has the wrong type"))
    }

    /// The log that its first column names.
    pub(super) fn log(&self) -> Result<WatchId> {
        self.get(0).map(WatchId::from_bytes)
    }

    /// The kind of log that its second column names.
    pub(super) fn kind(&self) -> Result<LogKind> {
        let name = self.get::<String>(1)?;
        let kind = LogKind::ALL.into_iter().find(|kind| kind.name() == name);
        Ok(kind.unwrap_or(LogKind::Room))
    }
}

#[async_trait]
pub(crate) trait Sql: Send + Sync {
    /// Runs one statement, whose parameters are `$1`, `$2` and so on, as a transaction of its own.
    async fn run(&self, purpose: Purpose, sql: &str, values: &[Value]) -> Result<Vec<Row>>;

    /// An expression for the database's date in milliseconds. It stands still within a statement.
    fn now_ms(&self) -> &'static str;
}

impl dyn Sql + '_ {
    pub(super) async fn write(&self, purpose: Purpose, sql: &str, values: &[Value]) -> Result<()> {
        self.run(purpose, sql, values).await.map(drop)
    }

    /// The first column of the first row, if there is one.
    pub(super) async fn value<T: FromSql>(
        &self,
        purpose: Purpose,
        sql: &str,
        values: &[Value],
    ) -> Result<Option<T>> {
        let rows = self.run(purpose, sql, values).await?;
        rows.first().map(|row| row.get(0)).transpose()
    }

    /// For a statement that always gives a row.
    pub(super) async fn row(&self, purpose: Purpose, sql: &str, values: &[Value]) -> Result<Row> {
        let row = self.run(purpose, sql, values).await?.pop();
        row.ok_or_else(|| StoreError::new("a row is missing"))
    }
}

pub(super) fn log_id(log: WatchId) -> Value {
    log.as_bytes().to_vec().into()
}

/// A version, as SQL holds it.
pub(super) fn signed(version: u64) -> i64 {
    version.try_into().unwrap_or(i64::MAX)
}

pub(super) fn unsigned(version: i64) -> u64 {
    version.try_into().unwrap_or(0)
}
