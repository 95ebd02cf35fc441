//! A connection that mends itself. Queries on it are pipelined, so one serves many callers.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use tokio::sync::{Mutex, mpsc};
use tokio::time::{Instant, timeout};
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{AsyncMessage, Client, Row};
use tokio_util::task::AbortOnDropHandle;

use super::target::Target;
use crate::store::sql::{self, Value};
use crate::store::{Result, StoreError};

/// A database that takes longer than this to answer counts as gone. So does a host that takes
/// longer to connect, unless the URL has a `connect_timeout`.
const PATIENCE: Duration = Duration::from_secs(4);

/// The database gives up before this side does. Otherwise a statement that waits on a lock would
/// outlive its connection, and take effect long after it was reported as failed.
const GIVE_UP_FIRST: &str = "SET statement_timeout = '3s'";

/// For this long after a failed attempt, callers get its error without another.
const RETRY: Duration = Duration::from_millis(200);

pub(super) type Params<'a> = [(&'a (dyn ToSql + Sync), Type)];

/// An open connection, which closes when dropped.
pub(super) struct Session {
    pub(super) client: Client,
    driver: AbortOnDropHandle<()>,
    /// Aborting the driver closes the client only later, so this says at once that it is given up.
    is_abandoned: AtomicBool,
    failovers: Arc<AtomicUsize>,
    failovers_before: usize,
}

impl Session {
    /// `notices` gets the payload of each notification that it has room for.
    pub(super) async fn open(
        target: &Target,
        role: &str,
        notices: Option<mpsc::Sender<String>>,
    ) -> anyhow::Result<Self> {
        let (failovers_before, first) = (
            target.failovers.load(Relaxed),
            target.favourite.load(Relaxed),
        );
        let mut order = (0..target.hosts.len()).map(|step| (first + step) % target.hosts.len());
        let mut failures = Vec::new();
        let (client, mut connection) = loop {
            let Some(index) = order.next() else {
                anyhow::bail!(failures.join("; "));
            };
            let host = &target.hosts[index];
            let mut config = host.config.clone();
            config.application_name(format!("siembra {role}"));
            let patience = config.get_connect_timeout().copied().unwrap_or(PATIENCE);
            let failure = match timeout(patience, config.connect(host.trust.tls.clone())).await {
                Ok(Ok(connected)) => {
                    target.favourite.store(index, Relaxed);
                    break connected;
                }
                Ok(Err(error)) => host.trust.explain(error),
                Err(_) => format!("it did not answer in {} s", patience.as_secs()),
            };
            // By number, because a mistyped URL may have part of its password where a name should be.
            failures.push(match target.hosts.len() {
                1 => failure,
                _ => format!("host {}: {failure}", index + 1),
            });
        };
        let driver = AbortOnDropHandle::new(tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| connection.poll_message(context)).await
            {
                if let (AsyncMessage::Notification(notice), Some(notices)) = (message, &notices) {
                    let _ = notices.try_send(notice.payload().to_owned());
                }
            }
        }));
        Ok(Self {
            client,
            driver,
            is_abandoned: AtomicBool::new(false),
            failovers: target.failovers.clone(),
            failovers_before,
        })
    }
}

enum State {
    Closed,
    Open(Arc<Session>),
    Failed(Instant),
}

pub(super) struct Link {
    target: Target,
    role: &'static str,
    /// SQL to run on each new connection.
    set_up: String,
    notices: Option<mpsc::Sender<String>>,
    state: Mutex<State>,
}

impl Link {
    pub(super) fn new(
        target: &Target,
        role: &'static str,
        set_up: &str,
        notices: Option<mpsc::Sender<String>>,
    ) -> Self {
        let (target, state) = (target.clone(), Mutex::new(State::Closed));
        Self {
            target,
            role,
            set_up: set_up.into(),
            notices,
            state,
        }
    }

    /// Runs one statement, as a transaction of its own.
    pub(super) async fn query(&self, sql: &str, params: &Params<'_>) -> Result<Vec<Row>> {
        self.session()
            .await?
            .query(sql, params)
            .await
            .map_err(StoreError::from)
    }

    /// As [`Self::query`], with the values that both stores have.
    pub(super) async fn run(&self, sql: &str, values: &[Value]) -> Result<Vec<sql::Row>> {
        let params: Vec<_> = values.iter().map(parameter).collect();
        let read = |row: &Row| {
            (0..row.len())
                .map(|at| column(row, at))
                .collect::<Result<_, _>>()
        };
        let rows = self.query(sql, &params).await?;
        rows.iter().map(|row| Ok(sql::Row(read(row)?))).collect()
    }

    pub(super) async fn session(&self) -> Result<Arc<Session>> {
        let unreachable = || StoreError::new("it cannot be reached");
        let mut state = self.state.lock().await;
        match &*state {
            State::Open(session) if session.is_usable() => return Ok(session.clone()),
            State::Failed(at) if at.elapsed() < RETRY => return Err(unreachable()),
            _ => {}
        }
        match self.connect().await {
            Ok(session) => {
                *state = State::Open(session.clone());
                Ok(session)
            }
            Err(error) => {
                if !matches!(*state, State::Failed(_)) {
                    tracing::error!(role = self.role, "cannot reach PostgreSQL: {error:#}");
                }
                *state = State::Failed(Instant::now());
                Err(unreachable())
            }
        }
    }

    async fn connect(&self) -> anyhow::Result<Arc<Session>> {
        let session = Session::open(&self.target, self.role, self.notices.clone()).await?;
        let set_up = format!("{GIVE_UP_FIRST}; {}", self.set_up);
        timeout(PATIENCE, session.client.batch_execute(&set_up)).await??;
        Ok(Arc::new(session))
    }
}

fn parameter(value: &Value) -> (&(dyn ToSql + Sync), Type) {
    match value {
        Value::Null => (&None::<&str>, Type::UNKNOWN),
        Value::Integer(number) => (number, Type::INT8),
        Value::Real(number) => (number, Type::FLOAT8),
        Value::Text(text) => (text, Type::TEXT),
        Value::Blob(bytes) => (bytes, Type::BYTEA),
    }
}

fn column(row: &Row, at: usize) -> Result<Value, tokio_postgres::Error> {
    Ok(match *row.columns()[at].type_() {
        Type::INT8 => row.try_get::<_, Option<i64>>(at)?.into(),
        Type::BOOL => row.try_get::<_, Option<bool>>(at)?.into(),
        Type::BYTEA => row.try_get::<_, Option<Vec<u8>>>(at)?.into(),
        _ => row.try_get::<_, Option<String>>(at)?.into(),
    })
}

/// Why a statement that was sent gave no rows.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    /// The database said no, so nothing was written.
    Refused(StoreError),
    /// The connection broke or fell silent. The statement may have taken effect.
    Unanswered,
}

impl Session {
    fn is_usable(&self) -> bool {
        let is_current = self.failovers.load(Relaxed) == self.failovers_before;
        is_current && !self.client.is_closed() && !self.is_abandoned.load(Relaxed)
    }

    /// The statement is unnamed, which costs planning but works through any pooler.
    pub(super) async fn query(&self, sql: &str, params: &Params<'_>) -> Result<Vec<Row>, Failure> {
        let answer = timeout(PATIENCE, self.client.query_typed(sql, params)).await;
        let refusal = match &answer {
            // Not `severity`, which is in the language of the database's `lc_messages`.
            Ok(Err(error)) => error
                .as_db_error()
                .filter(|error| error.parsed_severity() == Some(Severity::Error)),
            _ => None,
        };
        if let Some(refusal) = refusal {
            if *refusal.code() == SqlState::READ_ONLY_SQL_TRANSACTION {
                // After a failover the same name may lead to a database that takes writes.
                self.failovers.fetch_max(self.failovers_before + 1, Relaxed);
            }
            // Not its detail, which may quote a row.
            let code = refusal.code().code();
            tracing::error!(code, reason = refusal.message(), "PostgreSQL refused");
            return Err(Failure::Refused(StoreError::new(&format!(
                "it answered with SQLSTATE {code}"
            ))));
        }
        answer.ok().and_then(Result::ok).ok_or_else(|| {
            self.is_abandoned.store(true, Relaxed);
            self.driver.abort();
            Failure::Unanswered
        })
    }
}

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(error) => error,
            Failure::Unanswered => Self::new("the connection to it broke"),
        }
    }
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        tracing::error!(%error, "a row from PostgreSQL cannot be read");
        Self::new("a stored value has the wrong type")
    }
}
