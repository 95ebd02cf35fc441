//! What the machine gives, and the pure crates go without: the date, chance, locks and TLS.

mod clock;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) mod name_lookups;
pub(crate) mod random;
pub(crate) mod tls;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::clock::WallClock;

/// A room's panic must not spread to all who share a lock with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets the threads that serve players go first. Only Linux can do that for one thread.
pub(crate) fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::warn!(%error, "cannot lower a thread's priority");
    }
}
