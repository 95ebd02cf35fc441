//! The one thread that writes. Whatever queued up during a commit shares the next one, so a
//! single fsync serves many rooms.

use std::slice;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};

use crate::store::StoreError;

/// The most writes that wait, and so the most in one commit. Further writers wait for a place.
const QUEUE: usize = 1024;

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
    /// The thread ends when the writer is dropped.
    pub(super) fn spawn(db: Connection) -> std::io::Result<Self> {
        let (queue, jobs) = mpsc::channel(QUEUE);
        let thread = std::thread::Builder::new().name("sqlite-writer".into());
        thread.spawn(move || run(db, jobs))?;
        Ok(Self { queue })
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

fn run(mut db: Connection, mut jobs: mpsc::Receiver<Box<dyn Job>>) {
    let mut batch = Vec::new();
    while jobs.blocking_recv_many(&mut batch, QUEUE) > 0 {
        let committed = commit(&mut db, &mut batch);
        // Damage under one room must not cost the others their moves, so each then tries alone.
        let one_may_be_at_fault = batch.len() > 1 && committed.as_ref().is_err_and(is_about_data);
        let committed = committed.map_err(StoreError::from);
        for mut job in batch.drain(..) {
            let committed = if one_may_be_at_fault {
                commit(&mut db, slice::from_mut(&mut job)).map_err(StoreError::from)
            } else {
                committed.clone()
            };
            job.finish(committed);
        }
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
