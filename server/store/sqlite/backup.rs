//! A consistent copy of a database that may be in use.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::{Connection, OpenFlags};

use super::{BUSY_TIMEOUT, schema};

/// Opens a database that must exist and be Siembra's, without migrating it.
pub(super) fn open_to_read(database: &Path) -> anyhow::Result<Connection> {
    ensure!(
        database.is_file(),
        "there is no database at {}",
        database.display()
    );
    let db = Connection::open_with_flags(database, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    schema::pending_migrations(&db)
        .with_context(|| format!("cannot read {}", database.display()))?;
    Ok(db)
}

/// The copy appears under its name only once it is whole and on disk.
pub(in crate::store) fn backup(database: &Path, target: &Path) -> anyhow::Result<()> {
    let db = open_to_read(database)?;
    ensure!(
        !target.exists(),
        "{} exists already, and a backup replaces nothing",
        target.display()
    );

    let partial = target.with_added_extension(format!("{}.partial", std::process::id()));
    let copied = copy(&db, &partial, target);
    if copied.is_err() {
        let _ = fs::remove_file(&partial);
    }
    copied.with_context(|| format!("cannot write {}", target.display()))
}

fn copy(db: &Connection, partial: &Path, target: &Path) -> anyhow::Result<()> {
    let name = partial.to_str().context("its name is not UTF-8")?;
    // One read transaction, which holds up no writer. It does not sync what it writes.
    db.execute("VACUUM INTO ?", [name])?;
    File::options().write(true).open(partial)?.sync_all()?;
    Ok(fs::rename(partial, target)?)
}
