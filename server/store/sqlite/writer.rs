//! The one connection that writes. Whatever queued up during a commit shares the next one, so a
//! single fsync serves many rooms.

use std::slice;
use std::time::{Duration, Instant};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{spawn_blocking, yield_now};

use crate::store::StoreError;

/// The most writes that wait, and so the most in one commit. Further writers wait for a place.
const QUEUE: usize = 1024;

/// The longest that a busy server holds a commit back for more writes. An idle one does not wait.
const GATHER: Duration = Duration::from_millis(10);

/// A yield that is over this soon found the runtime idle.
const NOTHING_RAN: Duration = Duration::from_micros(25);

/// A write, whatever the type of its answer.
trait Job: Send {
    fn execute(&mut self, db: &Connection) -> rusqlite::Result<()>;

    /// Answers, now that the commit has worked or failed.
    fn finish(self: Box<Self>, committed: Result<(), StoreError>);
}

struct Waiting<F, T> {
    write: F,
    answer: Option<T>,
    reply: oneshot::Sender<Result<Option<T>, StoreError>>,
}

impl<F: Fn(&Connection) -> rusqlite::Result<T> + Send, T: Send> Job for Waiting<F, T> {
    fn execute(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.answer = Some((self.write)(db)?);
        Ok(())
    }

    fn finish(self: Box<Self>, committed: Result<(), StoreError>) {
        let Self { answer, reply, .. } = *self;
        let _ = reply.send(committed.map(|()| answer));
    }
}

pub(super) struct Writer {
    queue: mpsc::Sender<Box<dyn Job>>,
}

impl Writer {
    /// Its task ends when the writer is dropped.
    pub(super) fn spawn(db: Connection) -> Self {
        let (queue, jobs) = mpsc::channel(QUEUE);
        tokio::spawn(run(db, jobs));
        Self { queue }
    }

    /// Returns once the write is durable, or has failed.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        write: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, outcome) = oneshot::channel();
        let answer = None;
        // A job that cannot be queued drops its reply, which the next lines report.
        let _ = self
            .queue
            .send(Box::new(Waiting {
                write,
                answer,
                reply,
            }))
            .await;
        let answer = outcome.await.unwrap_or(Ok(None))?;
        answer.ok_or_else(|| StoreError::new("the writer has stopped"))
    }
}

async fn run(mut db: Connection, mut jobs: mpsc::Receiver<Box<dyn Job>>) {
    let mut batch = Vec::new();
    while jobs.recv_many(&mut batch, QUEUE).await > 0 {
        gather(&mut jobs, &mut batch).await;
        let storing = spawn_blocking(move || (store(&mut db, &mut batch), db, batch));
        let Ok(stored) = storing.await else { return };
        let outcomes;
        (outcomes, db, batch) = stored;
        // From here, not the blocking thread, where each answer would cost a wake-up of the runtime.
        for (job, committed) in batch.drain(..).zip(outcomes) {
            job.finish(committed);
        }
    }
}

/// Lets whatever else is ready run first, since it may add writes.
async fn gather(jobs: &mut mpsc::Receiver<Box<dyn Job>>, batch: &mut Vec<Box<dyn Job>>) {
    let began = Instant::now();
    while batch.len() + jobs.len() < QUEUE && began.elapsed() < GATHER {
        let yielded = Instant::now();
        yield_now().await;
        if yielded.elapsed() < NOTHING_RAN {
            break;
        }
    }
    let more = std::iter::from_fn(|| jobs.try_recv().ok());
    batch.extend(more.take(QUEUE - batch.len()));
}

/// Says for each job whether it is durable.
fn store(db: &mut Connection, batch: &mut [Box<dyn Job>]) -> Vec<Result<(), StoreError>> {
    match commit(db, batch) {
        // Damage under one room must not cost the others their moves, so each then tries alone.
        Err(error) if batch.len() > 1 && is_about_data(&error) => (batch.iter_mut())
            .map(|job| Ok(commit(db, slice::from_mut(job))?))
            .collect(),
        committed => vec![committed.map_err(StoreError::from); batch.len()],
    }
}

fn is_about_data(error: &rusqlite::Error) -> bool {
    use rusqlite::ErrorCode::{ConstraintViolation, DatabaseCorrupt};
    matches!(
        error.sqlite_error_code(),
        None | Some(ConstraintViolation | DatabaseCorrupt)
    )
}

/// Stores the whole batch or none of it.
fn commit(db: &mut Connection, batch: &mut [Box<dyn Job>]) -> rusqlite::Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for job in batch {
        job.execute(&transaction)?;
    }
    transaction.commit()
}
