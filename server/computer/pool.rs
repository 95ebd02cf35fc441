//! The threads that think. They are few, start on first use, and share out their time: under load
//! every answer gets shallower instead of later.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use siembra_core::Engine;
use tokio::sync::oneshot;

use crate::error::{Error, Result};

/// The most time from asking to the answer, unless the pool is very busy.
pub(super) const THINKING_TIME: Duration = Duration::from_secs(1);

/// What a job gets however busy the pool is. It is enough to see several moves ahead.
const SHORTEST_TURN: Duration = Duration::from_millis(5);

/// How long a study waits behind moves before it takes a turn anyway.
const STUDY_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lane {
    /// The computer's move in a live game. A room has at most one waiting.
    Move,
    /// A hint, a review or an analysis. It gives way to moves.
    Study,
}

impl Lane {
    const fn capacity(self) -> usize {
        match self {
            Self::Move => 4096,
            Self::Study => 512,
        }
    }
}

type Work = Box<dyn FnOnce(&mut Engine, &Turn) + Send>;

struct Job {
    lane: Lane,
    asked_at: Instant,
    work: Work,
}

#[derive(Default)]
struct Queues {
    lanes: [VecDeque<Job>; 2],
    threads_started: usize,
    threads_idle: usize,
    closed: bool,
}

struct Shared {
    queues: Mutex<Queues>,
    work_arrived: Condvar,
    /// The lanes' lengths, which a search reads too often to take the lock for.
    waiting: [AtomicUsize; 2],
    threads: usize,
    memory_each: usize,
}

pub(super) struct Pool(Arc<Shared>);

impl Pool {
    pub(super) fn new(threads: usize, memory: usize) -> Self {
        Self(Arc::new(Shared {
            queues: Mutex::default(),
            work_arrived: Condvar::new(),
            waiting: Default::default(),
            threads,
            memory_each: memory / threads,
        }))
    }

    /// Runs `work`, which must return soon after the function that it is given says to stop.
    /// Dropping the future calls the work off.
    pub(super) async fn run<T: Send + 'static>(
        &self,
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
        self.submit(lane, work)?;
        answer.await.map_err(|_| Error::Busy)
    }

    fn submit(&self, lane: Lane, work: Work) -> Result<()> {
        let mut queues = self.0.lock();
        if queues.lanes[lane as usize].len() >= lane.capacity() {
            return Err(Error::Busy);
        }
        let waiting: usize = queues.lanes.iter().map(VecDeque::len).sum();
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
        queues.lanes[lane as usize].push_back(Job {
            lane,
            asked_at,
            work,
        });
        self.0.waiting[lane as usize].fetch_add(1, Relaxed);
        self.0.work_arrived.notify_one();
        Ok(())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.work_arrived.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        crate::background::lower_priority();
        let mut engine = Engine::new(self.memory_each);
        let mut last = Lane::Study;
        while let Some(job) = self.next_job(last) {
            last = job.lane;
            let turn = Turn::begin(self, &job);
            let work = AssertUnwindSafe(|| (job.work)(&mut engine, &turn));
            // One bad search must not leave every later game without an opponent.
            if catch_unwind(work).is_err() {
                engine = Engine::new(self.memory_each);
            }
        }
    }

    fn next_job(&self, last: Lane) -> Option<Job> {
        let mut queues = self.lock();
        while !queues.closed {
            let [moves, studies] = &mut queues.lanes;
            let overdue =
                |job: &mut Job| last == Lane::Move && job.asked_at.elapsed() > STUDY_PATIENCE;
            let job = (studies.pop_front_if(overdue))
                .or_else(|| moves.pop_front())
                .or_else(|| studies.pop_front());
            if let Some(job) = job {
                self.waiting[job.lane as usize].fetch_sub(1, Relaxed);
                return Some(job);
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
    lane: Lane,
    began: Instant,
    /// What it would get if nothing else were waiting.
    allowance: Duration,
}

impl<'a> Turn<'a> {
    fn begin(pool: &'a Shared, job: &Job) -> Self {
        Self {
            pool,
            lane: job.lane,
            began: Instant::now(),
            allowance: match job.lane {
                Lane::Move => THINKING_TIME.saturating_sub(job.asked_at.elapsed()),
                Lane::Study => THINKING_TIME,
            },
        }
    }

    /// The share is worked out afresh each time, so a new arrival shortens a turn under way.
    fn is_over(&self) -> bool {
        let waiting = |lane: Lane| self.pool.waiting[lane as usize].load(Relaxed);
        let elapsed = self.began.elapsed();
        let gives_way = self.lane == Lane::Study && waiting(Lane::Move) > 0;
        let sharers = 1 + waiting(self.lane).div_ceil(self.pool.threads);
        let share = self.allowance / u32::try_from(sharers).unwrap_or(u32::MAX);
        elapsed >= SHORTEST_TURN && (gives_way || elapsed >= share)
    }
}
