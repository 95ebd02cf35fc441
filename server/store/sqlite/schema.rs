//! The tables, and the migrations that make them.

use anyhow::ensure;
use rusqlite::{Connection, TransactionBehavior};

/// "Siem" in ASCII. It tells Siembra's databases from other programs'.
const APPLICATION_ID: u32 = 0x5369_656d;

/// Migration `n` takes `user_version` from `n` to `n + 1`. Add to the end; never edit one.
const MIGRATIONS: &[&str] = &[
    "
    -- Each event points at the one before it in its room. With no index by room to keep up,
    -- a commit of many rooms' moves touches only the table's last pages.
    CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        previous INTEGER,
        at INTEGER NOT NULL,
        json TEXT NOT NULL
    ) STRICT;

    CREATE TABLE rooms (
        id INTEGER PRIMARY KEY,
        watch_id BLOB NOT NULL UNIQUE,
        version INTEGER NOT NULL,
        head INTEGER NOT NULL,
        active_at INTEGER NOT NULL,
        started INTEGER NOT NULL
    ) STRICT;

    -- One row: when the server last stamped it, and the time that game clocks run on.
    CREATE TABLE pulse (
        at INTEGER NOT NULL,
        uptime INTEGER NOT NULL,
        needed_until INTEGER NOT NULL
    ) STRICT;
    INSERT INTO pulse VALUES (0, 0, 0);
",
    "
    -- The number alone keeps out the release of format 1, which passes over what it does not know.
",
    "
    -- Push subscriptions. `told` is the last version that the seat saw, or was alerted to.
    CREATE TABLE subscribers (
        id INTEGER PRIMARY KEY,
        watch_id BLOB NOT NULL,
        side TEXT NOT NULL,
        endpoint TEXT NOT NULL,
        token BLOB NOT NULL,
        json TEXT NOT NULL,
        told INTEGER NOT NULL,
        UNIQUE (watch_id, side, endpoint)
    ) STRICT;

    CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;

    CREATE TABLE transfers (id BLOB PRIMARY KEY, at INTEGER NOT NULL, sealed TEXT NOT NULL) STRICT;
    CREATE INDEX transfers_by_age ON transfers (at);
",
    "
    -- The newest event that is left of each deleted room, whose events go a few at a time.
    CREATE TABLE remains (head INTEGER PRIMARY KEY) STRICT;
",
    "
    -- A tournament's log is kept as a room's is. This finds it by its short code.
    CREATE TABLE codes (code TEXT PRIMARY KEY, watch_id BLOB NOT NULL UNIQUE) STRICT;
",
    "
    -- One row: how long rooms are kept, and the running time that they grow old by. The dates of the
    -- rooms so far cannot be trusted, so they all start from now.
    CREATE TABLE retention (keep_days INTEGER, running_time INTEGER NOT NULL) STRICT;
    INSERT INTO retention VALUES (NULL, 0);
    ALTER TABLE rooms ADD used_at INTEGER NOT NULL DEFAULT 0;

    -- Each tournament's games, which expire with it, as of its version `listed`.
    CREATE TABLE games (watch_id BLOB PRIMARY KEY, tournament BLOB NOT NULL) STRICT, WITHOUT ROWID;
    CREATE INDEX games_by_tournament ON games (tournament);
    ALTER TABLE codes ADD listed INTEGER NOT NULL DEFAULT 0;

    -- The version whose alert is being sent, by whom, and until when nobody else may send it.
    ALTER TABLE subscribers ADD claimed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE subscribers ADD claimed_by INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE subscribers ADD claimed_until INTEGER NOT NULL DEFAULT 0;
",
    "
    -- Which machine each log is for. So far only a tournament has had a code.
    ALTER TABLE rooms ADD kind TEXT NOT NULL DEFAULT 'room';
    UPDATE rooms SET kind = 'tournament' WHERE watch_id IN (SELECT watch_id FROM codes);

    ALTER TABLE remains RENAME TO leftovers;
",
    "
    -- The uptime at which a log must be looked at although nobody has it open. Few have one.
    ALTER TABLE rooms ADD wake_at INTEGER;
    CREATE INDEX rooms_to_wake ON rooms (wake_at) WHERE wake_at IS NOT NULL;
",
];

/// Makes the connection durable and the tables current. A database that this release does not
/// understand is refused before anything is written to it.
pub(super) fn prepare(db: &mut Connection) -> anyhow::Result<()> {
    pending_migrations(db)?;

    let mode: String = db.pragma_update_and_check(None, "journal_mode", "WAL", |row| row.get(0))?;
    ensure!(
        mode == "wal",
        "it must be a file that can use a WAL journal"
    );
    make_durable(db)?;

    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in pending_migrations(&transaction)? {
        transaction.execute_batch(migration)?;
    }
    // However quick the restart, it was an outage.
    transaction.execute("UPDATE pulse SET at = 0", [])?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", u32::try_from(MIGRATIONS.len())?)?;
    Ok(transaction.commit()?)
}

pub(super) fn make_durable(db: &Connection) -> rusqlite::Result<()> {
    // With NORMAL, a power cut could take back a move that people had seen.
    db.pragma_update(None, "synchronous", "FULL")?;
    // On macOS a plain fsync stops at the drive's cache.
    db.pragma_update(None, "fullfsync", true)?;
    // The journal shrinks back after a long backup has made it grow.
    db.pragma_update(None, "journal_size_limit", 16 << 20)?;
    // In KiB. A larger cache would fill with pages of events, which are written once.
    db.pragma_update(None, "cache_size", -768)?;
    // The chat of a deleted room should not linger in the file.
    db.pragma_update(None, "secure_delete", true)
}

pub(super) fn is_empty(db: &Connection) -> rusqlite::Result<bool> {
    Ok(!db.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?)
}

pub(super) fn pending_migrations(db: &Connection) -> anyhow::Result<&'static [&'static str]> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    ensure!(
        is_empty(db)? || pragma("application_id")? == i64::from(APPLICATION_ID),
        "it belongs to another program"
    );

    let (version, known) = (usize::try_from(pragma("user_version")?)?, MIGRATIONS.len());
    ensure!(
        version <= known,
        "a newer Siembra wrote it (format {version}; this one knows up to {known}), so upgrade"
    );
    Ok(&MIGRATIONS[version..])
}
