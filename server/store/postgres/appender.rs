//! Appends. Whatever queued up during one statement goes in the next, as one commit.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use siembra_table::ids::WatchId;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{sleep, timeout};
use tokio_postgres::Row;
use tokio_postgres::types::Type;

use super::link::{Failure, Link, Params, Session};
use super::notices::Notifier;
use super::watch_id;
use crate::store::sql::signed;
use crate::store::{Append, Appended, Result, StoreError};

/// The most appends that wait, and so the most in one commit.
const QUEUE: usize = 1024;

/// How long, and how often, to try to learn the fate of a commit that was not answered.
const SETTLE_TIME: Duration = Duration::from_secs(3);
const SETTLE_PAUSE: Duration = Duration::from_millis(250);

/// Returns the rooms whose append took effect. Rows are locked in one order, so that two nodes'
/// batches cannot deadlock.
const APPEND: &str = "
    WITH wanted AS (
        SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7) AS t (watch_id, version, at, json, started, kind, wake_at)
    ), locked AS (
        SELECT watch_id FROM rooms WHERE watch_id = ANY ($1) ORDER BY watch_id FOR NO KEY UPDATE
    ), moved AS (
        UPDATE rooms SET version = wanted.version + 1, active_at = wanted.at, has_begun = wanted.started,
            wake_at = wanted.wake_at, used_at = (SELECT running_time FROM retention)
        FROM wanted JOIN locked USING (watch_id)
        WHERE rooms.watch_id = ANY ($1)
            AND (rooms.watch_id, rooms.version) = (wanted.watch_id, wanted.version)
        RETURNING rooms.watch_id
    ), made AS (
        INSERT INTO rooms SELECT watch_id, 1, at, started, (SELECT running_time FROM retention), kind, wake_at
        FROM wanted WHERE version = 0
        ON CONFLICT DO NOTHING
        RETURNING watch_id
    )
    INSERT INTO events
    SELECT watch_id, version + 1, at, json
    FROM wanted JOIN (TABLE moved UNION ALL TABLE made) AS won USING (watch_id)
    RETURNING watch_id";

/// Returns the rooms whose log holds the very entry that was to be appended.
const READ_BACK: &str = "
    SELECT watch_id
    FROM unnest($1, $2, $3, $4, $5, $6, $7) AS wanted (watch_id, version, at, json, started, kind, wake_at)
    JOIN events USING (watch_id, at, json)
    WHERE events.version = wanted.version + 1";

type Job = (Append, oneshot::Sender<Result<Appended>>);

pub(super) struct Appender {
    queue: mpsc::Sender<Job>,
    /// Whether an append has been asked for since the last trial that worked.
    is_in_use: AtomicBool,
}

impl Appender {
    /// Its task ends when it is dropped.
    pub(super) fn spawn(link: Arc<Link>, notifier: Notifier) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE);
        tokio::spawn(run(link, notifier, jobs));
        let is_in_use = AtomicBool::new(true);
        Self { queue, is_in_use }
    }

    pub(super) fn set_in_use(&self, is_in_use: bool) {
        self.is_in_use.store(is_in_use, Relaxed);
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.is_in_use.load(Relaxed)
    }

    pub(super) async fn append(&self, append: Append) -> Result<Appended> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.queue.send((append, reply)).await;
        self.set_in_use(true);
        outcome
            .await
            .unwrap_or_else(|_| Err(StoreError::new("the writer has stopped")))
    }
}

async fn run(link: Arc<Link>, notifier: Notifier, mut jobs: mpsc::Receiver<Job>) {
    let mut waiting = Vec::new();
    while !waiting.is_empty() || jobs.recv_many(&mut waiting, QUEUE).await > 0 {
        // One statement can append to a room only once. A second try waits for the next.
        let mut rooms = HashSet::new();
        let batch: Vec<_> = waiting
            .extract_if(.., |(append, _)| rooms.insert(append.log))
            .collect();
        let stored = commit(&link, &batch).await;
        for (append, reply) in batch {
            let outcome = stored.as_ref().map_err(StoreError::clone).map(|stored| {
                if stored.contains(&append.log) {
                    notifier.tell(append.log, append.version + 1, &append.entry);
                    Appended::Stored
                } else {
                    Appended::Overtaken
                }
            });
            let _ = reply.send(outcome);
        }
    }
}

async fn commit(link: &Link, batch: &[Job]) -> Result<HashSet<WatchId>> {
    let rows = match execute(&*link.session().await?, APPEND, batch).await {
        Ok(rows) => rows,
        Err(Failure::Refused(error)) => return Err(error),
        Err(Failure::Unanswered) => settle(link, batch).await?,
    };
    rows.iter().map(watch_id).collect()
}

/// The unanswered statement may still be running, so merely to read could miss it. Appending
/// again waits for its locks, and then either takes effect or finds the version moved on.
async fn settle(link: &Link, batch: &[Job]) -> Result<Vec<Row>> {
    let attempt = async || -> Result<_> {
        let session = link.session().await?;
        execute(&session, APPEND, batch).await?;
        Ok(execute(&session, READ_BACK, batch).await?)
    };
    let attempts = async {
        loop {
            match attempt().await {
                Ok(rows) => return rows,
                Err(_) => sleep(SETTLE_PAUSE).await,
            }
        }
    };
    timeout(SETTLE_TIME, attempts)
        .await
        .map_err(|_| StoreError::uncertain())
}

async fn execute(session: &Session, sql: &str, batch: &[Job]) -> Result<Vec<Row>, Failure> {
    let appends = || batch.iter().map(|(append, _)| append);
    let rooms: Vec<&[u8]> = appends().map(|append| &append.log.as_bytes()[..]).collect();
    let versions: Vec<_> = appends().map(|append| signed(append.version)).collect();
    let times: Vec<_> = appends().map(|append| append.entry.at.0).collect();
    let texts: Vec<_> = appends().map(|append| append.entry.json.as_str()).collect();
    let started: Vec<_> = appends().map(|append| append.has_started).collect();
    let kinds: Vec<_> = appends().map(|append| append.kind.name()).collect();
    let wakes: Vec<_> = appends()
        .map(|append| append.wake_at.map(|at| at.0))
        .collect();
    let params: &Params = &[
        (&rooms, Type::BYTEA_ARRAY),
        (&versions, Type::INT8_ARRAY),
        (&times, Type::INT8_ARRAY),
        (&texts, Type::TEXT_ARRAY),
        (&started, Type::BOOL_ARRAY),
        (&kinds, Type::TEXT_ARRAY),
        (&wakes, Type::INT8_ARRAY),
    ];
    session.query(sql, params).await
}
