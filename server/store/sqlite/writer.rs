//! The one thread that writes. Whatever queued up during a commit shares the next one, so a
//! single fsync serves many rooms.

use rusqlite::{Connection, TransactionBehavior, params};
use tokio::sync::{mpsc, oneshot};

use super::Head;
use crate::ids::WatchId;
use crate::store::{Appended, Entry, StoreError};
use crate::time::Timestamp;

/// The most writes that wait, and so the most in one commit. Further writers wait for a place.
const QUEUE: usize = 1024;

pub(super) enum Write {
    Append {
        room: WatchId,
        version: u64,
        entry: Entry,
    },
    Stamp(Timestamp),
}

struct Job {
    write: Write,
    done: oneshot::Sender<Result<Appended, StoreError>>,
}

pub(super) struct Writer {
    queue: mpsc::Sender<Job>,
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
    pub(super) async fn write(&self, write: Write) -> Result<Appended, StoreError> {
        let (done, outcome) = oneshot::channel();
        // A job that cannot be queued drops `done`, which the next line reports.
        let _ = self.queue.send(Job { write, done }).await;
        let stopped = |_| Err(StoreError::new("the writer has stopped"));
        outcome.await.unwrap_or_else(stopped)
    }
}

fn run(mut db: Connection, mut jobs: mpsc::Receiver<Job>) {
    let mut batch = Vec::new();
    while jobs.blocking_recv_many(&mut batch, QUEUE) > 0 {
        let outcomes = commit(&mut db, &batch).map_err(StoreError::from);
        for (index, job) in batch.drain(..).enumerate() {
            let outcome = outcomes.as_ref().map(|all| all[index]);
            let _ = job.done.send(outcome.map_err(StoreError::clone));
        }
    }
}

/// Stores the whole batch or none of it.
fn commit(db: &mut Connection, batch: &[Job]) -> rusqlite::Result<Vec<Appended>> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let outcomes = (batch.iter())
        .map(|job| execute(&transaction, &job.write))
        .collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(outcomes)
}

fn execute(db: &Connection, write: &Write) -> rusqlite::Result<Appended> {
    match write {
        Write::Append {
            room,
            version,
            entry,
        } => append(db, *room, *version, entry),
        Write::Stamp(at) => {
            db.prepare_cached("UPDATE pulse SET at = ?")?
                .execute([at.0])?;
            Ok(Appended::Stored)
        }
    }
}

fn append(
    db: &Connection,
    room: WatchId,
    version: u64,
    entry: &Entry,
) -> rusqlite::Result<Appended> {
    let head = Head::of(db, room)?;
    if head.as_ref().map_or(0, |head| head.version) != version {
        return Ok(Appended::Overtaken);
    }

    let previous = head.as_ref().map(|head| head.event);
    let event = db
        .prepare_cached("INSERT INTO events (previous, at, json) VALUES (?, ?, ?)")?
        .insert(params![previous, entry.at.0, entry.json])?;
    if let Some(head) = head {
        let sql = "UPDATE rooms SET version = version + 1, head = ?, active_at = ? WHERE id = ?";
        db.prepare_cached(sql)?
            .execute(params![event, entry.at.0, head.row])?;
    } else {
        let sql = "INSERT INTO rooms (watch_id, version, head, active_at) VALUES (?, 1, ?, ?)";
        db.prepare_cached(sql)?
            .execute(params![room.as_bytes(), event, entry.at.0])?;
    }
    Ok(Appended::Stored)
}
