//! The threads that think. They are few, start on first use, and share out their time: under load
//! every answer gets shallower instead of later. Each address that is waiting gets an equal part.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use siembra_core::Engine;
use tokio::sync::oneshot;

use crate::error::{Error, Result};
use crate::limits::{Address, Capacity, FairQueue};

/// The most time from asking to the answer, unless the pool is very busy.
const THINKING_TIME: Duration = Duration::from_secs(1);

/// What a job gets however busy the pool is. It is enough to see several moves ahead.
const SHORTEST_TURN: Duration = Duration::from_millis(5);

/// How often a search looks at who else is waiting, for which it takes the lock.
const LOOK: Duration = Duration::from_millis(1);

/// How long a study waits behind moves before it takes a turn anyway, and the time that the studies
/// then share. So one address's stream of moves cannot starve another's hints.
const STUDY_PATIENCE: Duration = Duration::from_secs(2);
const OVERDUE_STUDY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    /// The computer's move in a live game. A room has at most one waiting.
    Move,
    /// A hint, a review or an analysis. It gives way to moves.
    Study,
}

impl Lane {
    fn queue(self) -> FairQueue<Job> {
        let (in_all, share) = match self {
            Self::Move => (4096, 1000),
            Self::Study => (2048, 400),
        };
        FairQueue::new(Capacity { in_all, share })
    }
}

type Work = Box<dyn FnOnce(&mut Engine, &Turn) + Send>;

struct Job {
    lane: Lane,
    asked_at: Instant,
    work: Work,
}

impl Job {
    fn is_overdue(&self) -> bool {
        self.asked_at.elapsed() > STUDY_PATIENCE
    }
}

struct Queues {
    lanes: [FairQueue<Job>; 2],
    threads_started: usize,
    threads_idle: usize,
    closed: bool,
}

struct Shared {
    queues: Mutex<Queues>,
    work_arrived: Condvar,
    threads: usize,
    memory_each: usize,
}

pub(super) struct Threads(Arc<Shared>);

impl Threads {
    pub(super) fn new(threads: usize, memory: usize) -> Self {
        Self(Arc::new(Shared {
            queues: Mutex::new(Queues {
                lanes: [Lane::Move, Lane::Study].map(Lane::queue),
                threads_started: 0,
                threads_idle: 0,
                closed: false,
            }),
            work_arrived: Condvar::new(),
            threads,
            memory_each: memory / threads,
        }))
    }

    /// Runs `work`, which must return soon after the function that it is given says to stop.
    /// Dropping the future calls the work off.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        address: Address,
        lane: Lane,
        work: impl FnOnce(&mut Engine, &dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let work: Work = Box::new(move |engine, turn| {
            if !reply.is_closed() {
                let outcome = work(engine, &|| reply.is_closed() || turn.is_over());
                let _ = reply.send(outcome);
            }
        });
        self.submit(address, lane, work)?;
        answer.await.map_err(|_| Error::Busy)
    }

    fn submit(&self, address: Address, lane: Lane, work: Work) -> Result<()> {
        let mut queues = self.0.lock();
        let waiting: usize = queues.lanes.iter().map(FairQueue::len).sum();
        if queues.threads_idle <= waiting && queues.threads_started < self.0.threads {
            let shared = self.0.clone();
            let thread = std::thread::Builder::new().name("engine".into());
            thread.spawn(move || shared.work()).map_err(|error| {
                tracing::error!(%error, "cannot start a thread for the engine");
                Error::Busy
            })?;
            queues.threads_started += 1;
        }
        let asked_at = Instant::now();
        queues.lanes[lane as usize].push(
            address,
            Job {
                lane,
                asked_at,
                work,
            },
        )?;
        self.0.work_arrived.notify_one();
        Ok(())
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.work_arrived.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        crate::system::lock(&self.queues)
    }

    fn work(&self) {
        crate::system::lower_priority();
        let mut engine = Engine::new(self.memory_each);
        let mut last = Lane::Study;
        while let Some((address, job)) = self.next_job(last) {
            last = job.lane;
            let turn = Turn::begin(self, address, &job);
            let work = AssertUnwindSafe(|| (job.work)(&mut engine, &turn));
            // One bad search must not leave every later game without an opponent.
            if catch_unwind(work).is_err() {
                engine = Engine::new(self.memory_each);
            }
            self.lock().lanes[last as usize].charge(address, turn.began.elapsed());
        }
    }

    fn next_job(&self, last: Lane) -> Option<(Address, Job)> {
        let mut queues = self.lock();
        while !queues.closed {
            let [moves, studies] = &mut queues.lanes;
            let job = (studies.pop(|_, job| last == Lane::Move && job.is_overdue()))
                .or_else(|| moves.pop(|_, _| true))
                .or_else(|| studies.pop(|_, _| true));
            if job.is_some() {
                return job;
            }
            queues.threads_idle += 1;
            let woken = self.work_arrived.wait(queues);
            queues = woken.unwrap_or_else(PoisonError::into_inner);
            queues.threads_idle -= 1;
        }
        None
    }
}

/// One job's time on a thread.
struct Turn<'a> {
    pool: &'a Shared,
    address: Address,
    lane: Lane,
    began: Instant,
    /// What it would get if nothing else were waiting, and what it would while moves are.
    allowance: Duration,
    allowance_before_moves: Duration,
    /// How far into the turn it next looks at who is waiting.
    next_look: Cell<Duration>,
}

impl<'a> Turn<'a> {
    fn begin(pool: &'a Shared, address: Address, job: &Job) -> Self {
        let left = THINKING_TIME.saturating_sub(job.asked_at.elapsed());
        let (allowance, allowance_before_moves) = match job.lane {
            Lane::Move => (left, left),
            Lane::Study if job.is_overdue() => (THINKING_TIME, OVERDUE_STUDY),
            Lane::Study => (THINKING_TIME, Duration::ZERO),
        };
        Self {
            pool,
            address,
            lane: job.lane,
            began: Instant::now(),
            allowance,
            allowance_before_moves,
            next_look: SHORTEST_TURN.into(),
        }
    }

    /// The share is worked out afresh as it goes, so a new arrival shortens a turn under way.
    fn is_over(&self) -> bool {
        let elapsed = self.began.elapsed();
        if elapsed < self.next_look.get() {
            return false;
        }
        let is_over = elapsed >= self.share();
        if !is_over {
            self.next_look.set(elapsed + LOOK);
        }
        is_over
    }

    /// The addresses that wait in its lane share the allowance, and its own jobs share their part.
    fn share(&self) -> Duration {
        let lanes = &self.pool.lock().lanes;
        let allowance = match lanes[Lane::Move as usize].len() {
            0 => self.allowance,
            _ => self.allowance_before_moves,
        };
        let lane = &lanes[self.lane as usize];
        let sharers = |waiting: usize| 1 + waiting.div_ceil(self.pool.threads);
        let parts = sharers(lane.others(self.address)) * sharers(lane.len_of(self.address));
        allowance / u32::try_from(parts).unwrap_or(u32::MAX)
    }
}
