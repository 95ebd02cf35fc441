//! The tables, and the migrations that make them.

use anyhow::ensure;
use tokio_postgres::{Client, GenericClient};

/// "Siem" in ASCII. Nodes that start together take turns on this advisory lock.
const MIGRATION_LOCK: i64 = 0x5369_656d;

/// Migration `n` takes the format from `n` to `n + 1`. Add to the end; never edit one.
const MIGRATIONS: &[&str] = &[
    "
    -- The spare room lets a move update its row in place, with no new index entry.
    CREATE TABLE rooms (
        watch_id bytea PRIMARY KEY,
        version bigint NOT NULL,
        active_at bigint NOT NULL,
        started boolean NOT NULL
    ) WITH (fillfactor = 70);

    CREATE TABLE events (
        watch_id bytea NOT NULL REFERENCES rooms ON DELETE CASCADE,
        version bigint NOT NULL,
        at bigint NOT NULL,
        json text NOT NULL,
        PRIMARY KEY (watch_id, version)
    );

    -- One row: when a node last stamped it, and the time that game clocks run on.
    CREATE TABLE pulse (
        at timestamptz NOT NULL,
        uptime bigint NOT NULL,
        needed_until bigint NOT NULL
    );
    INSERT INTO pulse VALUES ('epoch', 0, 0);

    -- Who is connected to each node. Nodes rewrite it every second, so a crash may lose it.
    CREATE UNLOGGED TABLE nodes (
        id bigint PRIMARY KEY,
        seen_at timestamptz NOT NULL,
        attendance bytea NOT NULL
    );
",
    "
    -- The release of format 1 passes over what it does not know, and reads the format only as it
    -- starts. With these names gone, one that still runs can store nothing, and fails its /healthz.
    ALTER TABLE rooms RENAME started TO has_started;
    ALTER TABLE pulse RENAME at TO stamped_at;
",
    "
    -- Push subscriptions. `told` is the last version that the seat saw, or was alerted to.
    CREATE TABLE subscribers (
        id bigint GENERATED ALWAYS AS IDENTITY,
        watch_id bytea NOT NULL REFERENCES rooms ON DELETE CASCADE,
        side text NOT NULL,
        endpoint text NOT NULL,
        token bytea NOT NULL,
        json text NOT NULL,
        told bigint NOT NULL,
        PRIMARY KEY (watch_id, side, endpoint)
    );

    CREATE TABLE secrets (name text PRIMARY KEY, value bytea NOT NULL);

    CREATE TABLE transfers (id bytea PRIMARY KEY, at bigint NOT NULL, sealed text NOT NULL);
",
    "
    -- A tournament's log is kept as a room's is. This finds it by its short code.
    CREATE TABLE codes (code text PRIMARY KEY, watch_id bytea NOT NULL UNIQUE REFERENCES rooms ON DELETE CASCADE);

    -- Notices carry what is appended, and anyone who may connect can listen to a channel that they can name.
    INSERT INTO secrets VALUES ('channel', uuid_send(gen_random_uuid()));
",
    "
    -- One row: how long rooms are kept, and the running time that they grow old by. The dates of the
    -- rooms so far cannot be trusted, so they all start from now.
    CREATE TABLE retention (keep_days bigint, running_time bigint NOT NULL);
    INSERT INTO retention VALUES (NULL, 0);
    ALTER TABLE rooms ADD used_at bigint NOT NULL DEFAULT 0;

    -- A node of format 4 that still runs would expire rooms by the date. Now it can neither delete nor store.
    ALTER TABLE rooms ALTER used_at DROP DEFAULT;
    ALTER TABLE rooms RENAME has_started TO has_begun;

    -- Each tournament's games, which expire with it, as of its version `listed`.
    CREATE TABLE games (watch_id bytea PRIMARY KEY, tournament bytea NOT NULL REFERENCES rooms ON DELETE CASCADE);
    CREATE INDEX games_by_tournament ON games (tournament);
    ALTER TABLE codes ADD listed bigint NOT NULL DEFAULT 0;

    -- The version whose alert is being sent, by whom, and until when nobody else may send it.
    ALTER TABLE subscribers ADD claimed bigint NOT NULL DEFAULT 0;
    ALTER TABLE subscribers ADD claimed_by bigint NOT NULL DEFAULT 0;
    ALTER TABLE subscribers ADD claimed_until bigint NOT NULL DEFAULT 0;
    CREATE INDEX open_claims ON subscribers (claimed_until) WHERE claimed > told;
",
    "
    -- Which machine each log is for. So far only a tournament has had a code.
    ALTER TABLE rooms ADD kind text NOT NULL DEFAULT 'room';
    UPDATE rooms SET kind = 'tournament' WHERE watch_id IN (SELECT watch_id FROM codes);

    -- A node of format 5 that still runs would store its tournaments as rooms. Now it can make neither.
    ALTER TABLE rooms ALTER kind DROP DEFAULT;
",
    "
    -- The uptime at which a log must be looked at although nobody has it open. Few have one.
    ALTER TABLE rooms ADD wake_at bigint;
    CREATE INDEX rooms_to_wake ON rooms (wake_at) WHERE wake_at IS NOT NULL;
",
];

/// 0 if there are no tables yet. A newer format is refused.
pub(super) async fn format(client: &impl GenericClient) -> anyhow::Result<usize> {
    let sql = "SELECT to_regclass('siembra_format') IS NULL";
    if client.query_one(sql, &[]).await?.try_get(0)? {
        return Ok(0);
    }
    let sql = "SELECT coalesce(max(version), 0) FROM siembra_format";
    let version: i32 = client.query_one(sql, &[]).await?.try_get(0)?;
    let (version, known) = (usize::try_from(version)?, MIGRATIONS.len());
    ensure!(
        version <= known,
        "a newer Siembra wrote it (format {version}; this one knows up to {known}), so upgrade"
    );
    Ok(version)
}

/// Brings the tables up to date. If they are, it needs no right to create any.
pub(super) async fn migrate(client: &mut Client) -> anyhow::Result<()> {
    if format(client).await? == MIGRATIONS.len() {
        return Ok(());
    }
    let transaction = client.transaction().await?;
    let begin = format!(
        "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
         SELECT pg_advisory_xact_lock({MIGRATION_LOCK});
         CREATE TABLE IF NOT EXISTS siembra_format (version integer NOT NULL)"
    );
    transaction.batch_execute(&begin).await?;
    let version = format(&transaction).await?;
    for (done, migration) in MIGRATIONS.iter().enumerate().skip(version) {
        let record = format!("INSERT INTO siembra_format VALUES ({})", done + 1);
        transaction.batch_execute(migration).await?;
        transaction.batch_execute(&record).await?;
    }
    Ok(transaction.commit().await?)
}
