//! The database as files: who may have it open, and whether its journal is its own.

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};

/// How long a server that is stopping may take to let go.
const LOCK_WAIT: Duration = Duration::from_secs(3);

/// The journal, and its index.
pub(super) const COMPANIONS: [&str; 2] = ["-wal", "-shm"];

/// SQLite names its other files after the real one, and not after a link to it.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database
        .canonicalize()
        .unwrap_or_else(|_| database.into())
        .into_os_string();
    name.push(suffix);
    name.into()
}

/// The file that a server locks. Closing it would also drop SQLite's own locks on the database, so
/// it must outlive every connection.
pub(super) fn lock_file(database: &Path) -> io::Result<File> {
    // Only on Linux do these locks and SQLite's leave each other alone.
    if cfg!(target_os = "linux") {
        File::open(database)
    } else {
        File::options()
            .append(true)
            .create(true)
            .open(beside(database, "-lock"))
    }
}

/// Keeps every other server, and every restore, away from a database that exists.
pub(super) fn lock(database: &Path) -> anyhow::Result<File> {
    let (file, began) = (lock_file(database)?, Instant::now());
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(_) if began.elapsed() < LOCK_WAIT => std::thread::sleep(LOCK_WAIT / 60),
            Err(_) => bail!(
                "it is already in use by another Siembra. Stop that one first, or use PostgreSQL to run several"
            ),
        }
    }
}

/// Keeps servers from starting on a database while it is read. It fails if one has it already.
pub(crate) fn lock_out_servers(database: &Path) -> anyhow::Result<File> {
    let file = lock_file(database)?;
    match file.try_lock_shared() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(error.into()),
        Err(TryLockError::WouldBlock) => bail!(
            "a server is using {}, and its later moves would be left behind. Stop it first",
            database.display()
        ),
    }
}

/// Makes the file if it is missing, for its owner alone, since it will hold keys. SQLite gives the
/// journal the same mode, and explains any failure when it tries for itself.
pub(super) fn create(database: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        let _ = (File::options().write(true).create_new(true).mode(0o600)).open(database);
    }
}

/// Tells the file that a path names from any that takes its place.
pub(super) fn identity(database: &Path) -> Option<u64> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(
        &database.metadata().ok()?,
    ));
    // Elsewhere a file that is open cannot be replaced.
    #[cfg(not(unix))]
    None
}

/// A backup is not in WAL mode, so a journal beside one was written for another file. SQLite would
/// apply it all the same.
pub(super) fn check_journal(database: &Path) -> anyhow::Result<()> {
    const MODE_AT: usize = 18;
    let (journal, mut header) = (beside(database, "-wal"), [0; MODE_AT + 1]);
    let is_backup = File::open(database)
        .and_then(|mut file| file.read_exact(&mut header))
        .is_ok()
        && header[MODE_AT] == 1;
    ensure!(
        !is_backup
            || journal
                .metadata()
                .map_or(true, |journal| journal.len() == 0),
        "it is a backup, and {} is left from the database that it replaced, and would damage it. \
         Move that file and the -shm beside it away, and next time use `siembra restore`",
        journal.display()
    );
    Ok(())
}

/// Whether the next write may find no room.
pub(super) fn is_disk_nearly_full(database: &Path) -> bool {
    #[cfg(unix)]
    if let Ok(disk) = rustix::fs::statvfs(database) {
        return disk.f_bavail.saturating_mul(disk.f_frsize) < 1 << 20;
    }
    false
}
