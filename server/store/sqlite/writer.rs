//! The one thread that writes. Whatever queued up during a commit shares the next one, so a
//! single fsync serves many rooms.

use std::path::PathBuf;
use std::slice;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tokio::task::yield_now;

use super::appender::Appender;
use super::file::identity;
use crate::store::{Append, Appended, Result, StoreError};

/// The most writes that wait, and so about the most in one commit. Further writers wait for a place.
const QUEUE: usize = 1024;

/// The longest that a busy server holds a commit back for more writes. An idle one does not wait.
const GATHER: Duration = Duration::from_millis(10);

/// A server is busy when its last commit had more writes than this.
const BUSY_BATCH: usize = 2;

/// How many yields in a row may bring no write before it stops waiting. Each runs a few dozen tasks.
const FRUITLESS_YIELDS: usize = 8;

/// A transaction that is under way.
struct Writing<'db> {
    db: &'db Connection,
    /// Made for its first append.
    appender: Option<Appender<'db>>,
}

impl Writing<'_> {
    fn append(&mut self, append: &Append) -> rusqlite::Result<Appended> {
        match &mut self.appender {
            Some(appender) => appender.append(append),
            None => self.appender.insert(Appender::new(self.db)?).append(append),
        }
    }
}

/// A write, whatever the type of its answer.
trait Job: Send {
    fn execute(&mut self, writing: &mut Writing) -> rusqlite::Result<()>;

    fn is_trial(&self) -> bool;

    /// Answers, now that the commit has worked or failed.
    fn finish(self: Box<Self>, committed: Result<()>);
}

struct Waiting<F, T> {
    write: F,
    is_trial: bool,
    answer: Option<T>,
    reply: oneshot::Sender<Result<Option<T>>>,
}

impl<F: Fn(&mut Writing) -> rusqlite::Result<T> + Send, T: Send> Job for Waiting<F, T> {
    fn execute(&mut self, writing: &mut Writing) -> rusqlite::Result<()> {
        self.answer = Some((self.write)(writing)?);
        Ok(())
    }

    fn is_trial(&self) -> bool {
        self.is_trial
    }

    fn finish(self: Box<Self>, committed: Result<()>) {
        let Self { answer, reply, .. } = *self;
        let _ = reply.send(committed.map(|()| answer));
    }
}

type Batch = Vec<Box<dyn Job>>;
type Outcomes = Vec<Result<()>>;

/// A batch for the thread, which hands it back with each job's outcome.
type Commit = (Batch, oneshot::Sender<(Batch, Outcomes)>);

pub(super) struct Writer {
    queue: mpsc::Sender<Box<dyn Job>>,
    has_failed: AtomicBool,
}

impl Writer {
    /// Its task and its thread end when the writer is dropped.
    pub(super) fn spawn(mut db: Connection, path: PathBuf) -> std::io::Result<Self> {
        let (committer, mut commits) = mpsc::channel::<Commit>(1);
        let opened = identity(&path);
        // Not the blocking pool, which may be unable to make a thread just when a move needs one.
        let thread = std::thread::Builder::new().name("sqlite-writer".into());
        thread.spawn(move || {
            while let Some((mut batch, reply)) = commits.blocking_recv() {
                // SQLite would go on writing to a file that no restart could find.
                let outcomes = if identity(&path) == opened {
                    store(&mut db, &mut batch)
                } else {
                    tracing::error!("the database file was removed or replaced while in use; put it back, or restart");
                    vec![Err(StoreError::new("the database file was replaced")); batch.len()]
                };
                let _ = reply.send((batch, outcomes));
            }
        })?;
        let (queue, jobs) = mpsc::channel(QUEUE);
        tokio::spawn(run(jobs, committer));
        let has_failed = AtomicBool::new(false);
        Ok(Self { queue, has_failed })
    }

    /// Returns once the entry is durable, or has failed.
    pub(super) fn append(&self, append: Append) -> impl Future<Output = Result<Appended>> {
        self.run(move |writing| writing.append(&append), false)
    }

    /// Returns once the write is durable, or has failed.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        write: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(move |writing| write(writing.db), false).await
    }

    /// For what changes nothing in the end, and so need not reach the disk.
    pub(super) async fn try_out<T: Send + 'static>(
        &self,
        trial: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(move |writing| trial(writing.db), true).await
    }

    /// Whether the last write did.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    /// It is not `async`, because its future would then keep space for the write.
    fn run<T: Send + 'static>(
        &self,
        write: impl Fn(&mut Writing) -> rusqlite::Result<T> + Send + 'static,
        is_trial: bool,
    ) -> impl Future<Output = Result<T>> {
        let (reply, outcome) = oneshot::channel();
        let job = Box::new(Waiting {
            write,
            is_trial,
            answer: None,
            reply,
        });
        async move {
            // A job that cannot be queued drops its reply, which the next lines report.
            let _ = self.queue.send(job).await;
            let stopped = || StoreError::new("the writer has stopped");
            let outcome = (outcome.await.unwrap_or(Ok(None))).and_then(|it| it.ok_or_else(stopped));
            if !is_trial {
                self.has_failed.store(outcome.is_err(), Relaxed);
            }
            outcome
        }
    }
}

/// Answers from the runtime, because from the thread each answer would cost it a wake-up.
async fn run(mut jobs: mpsc::Receiver<Box<dyn Job>>, committer: mpsc::Sender<Commit>) {
    let mut is_busy = false;
    while let Some(first) = jobs.recv().await {
        // Each yield costs a system call, and while writes come one at a time it would bring none.
        if is_busy {
            gather(&jobs).await;
        }
        let mut batch = vec![first];
        batch.extend(std::iter::from_fn(|| jobs.try_recv().ok()).take(QUEUE));
        is_busy = batch.len() > BUSY_BATCH;

        let (reply, stored) = oneshot::channel();
        let _ = committer.send((batch, reply)).await;
        let (batch, outcomes) = stored.await.unwrap_or_default();
        for (job, committed) in batch.into_iter().zip(outcomes) {
            job.finish(committed);
        }
    }
}

/// Lets whatever else is ready run first, since it may add writes.
async fn gather(jobs: &mpsc::Receiver<Box<dyn Job>>) {
    let (began, mut fruitless) = (Instant::now(), 0);
    while fruitless < FRUITLESS_YIELDS && began.elapsed() < GATHER {
        let before = jobs.len();
        yield_now().await;
        fruitless = if jobs.len() > before {
            0
        } else {
            fruitless + 1
        };
    }
}

/// Says for each job whether it is durable.
fn store(db: &mut Connection, batch: &mut [Box<dyn Job>]) -> Outcomes {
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
    let mut writing = Writing {
        db: &transaction,
        appender: None,
    };
    for job in &mut *batch {
        job.execute(&mut writing)?;
    }
    drop(writing);
    if batch.iter().all(|job| job.is_trial()) {
        return transaction.rollback();
    }
    transaction.commit()
}
