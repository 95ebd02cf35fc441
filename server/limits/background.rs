//! Two threads of low priority, for work that grows with a game's length. On a thread that serves
//! sockets it would hold up other rooms' moves.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, LazyLock, Mutex, mpsc};

use futures_util::FutureExt;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::error::{Error, Result};
use crate::limits::{Address, Capacity, Pool};
use crate::system::lower_priority;

const THREADS: usize = 2;

type Job = Box<dyn FnOnce() + Send>;

/// Only whoever has a turn sends to it, so it holds no more jobs than there are threads.
static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = mpsc::channel::<Job>();
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..THREADS {
        let jobs = jobs.clone();
        let next = move || jobs.lock().ok()?.recv().ok();
        let work = move || {
            lower_priority();
            std::iter::from_fn(next).for_each(|job| job());
        };
        if let Err(error) = std::thread::Builder::new()
            .name("background".into())
            .spawn(work)
        {
            tracing::error!(%error, "cannot start a thread");
        }
    }
    sender
});

/// An address has one thread at a time, so however long its work takes, the other is free.
static TURNS: LazyLock<Pool> = LazyLock::new(|| {
    Pool::new(Capacity {
        in_all: THREADS,
        share: 1,
    })
});

/// Waits for a turn. Dropping the future until then calls the work off.
pub(crate) async fn run<T: Send + 'static>(
    address: Address,
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T> {
    let turn = TURNS.take(address, 1).await?;
    let (runtime, (reply, answer)) = (Handle::current(), oneshot::channel());
    let _ = JOBS.send(Box::new(move || {
        let _turn = turn;
        let _ = reply.send(runtime.block_on(AssertUnwindSafe(work).catch_unwind()));
    }));
    answer.await.ok().and_then(Result::ok).ok_or(Error::Busy)
}

/// Runs `work` at once, or in the background if it may be long.
pub(crate) async fn run_if<T: Send + 'static>(
    is_long: bool,
    address: Address,
    work: impl FnOnce() -> siembra_table::Result<T> + Send + 'static,
) -> Result<T> {
    if is_long {
        return Ok(run(address, async { work() }).await??);
    }
    Ok(work()?)
}
