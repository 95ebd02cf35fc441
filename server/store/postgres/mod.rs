//! The shared store: any number of nodes on one PostgreSQL database, with four connections each.

mod appender;
mod import;
mod link;
mod notices;
mod peers;
mod schema;
mod target;
mod trust;
mod verifier;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use async_trait::async_trait;
use siembra_table::ids::WatchId;
use siembra_table::time::{Timestamp, Uptime, millis};

use self::appender::Appender;
pub(super) use self::import::import;
use self::link::{Link, Session};
use self::peers::Peers;
use self::target::Target;
use super::operator::kind_of_log;
use super::side_tables::expiry::{EXPIRED_A_STEP, has_expired};
use super::sql::{Purpose, Row, Value, log_id, signed};
use super::{
    Append, Appended, Cluster, Cutoffs, Entry, OUTAGE, Pulse, Reading, Result, STEP, Sql, Store,
    StoreError,
};

/// Whatever the database's defaults, a commit must be durable, and a lost race is not an error.
const DURABLE: &str = "
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';
    SELECT set_config('default_transaction_isolation', 'read committed', false)
    WHERE current_setting('default_transaction_isolation') <> 'read committed'";

/// It runs on the database's clock, so the nodes' clocks need not agree.
const PULSE: &str = "
    UPDATE pulse SET
        uptime = uptime + CASE
            WHEN stamped_at <= pg_postmaster_start_time() OR stamped_at > now() THEN 0
            WHEN now() - stamped_at <= $1 * interval '1 ms'
            THEN round(1000 * extract(epoch FROM now() - stamped_at))::bigint
            WHEN uptime >= needed_until
            THEN least($3, round(1000 * extract(epoch FROM now() - stamped_at))::bigint)
            ELSE 0
        END,
        stamped_at = CASE
            WHEN stamped_at - now() BETWEEN '0' AND $1 * interval '1 ms' THEN stamped_at ELSE now()
        END,
        needed_until = greatest(needed_until, $2)
    RETURNING uptime, needed_until";

/// Any role that may connect can listen and notify, so the channel's name is a secret.
const CHANNEL: &str =
    "SELECT 'siembra_' || encode(value, 'hex') FROM secrets WHERE name = 'channel'";

pub(super) struct Postgres {
    appender: Appender,
    writer: Arc<Link>,
    reader: Arc<Link>,
    /// For deleting and counting, which no move should queue behind.
    sweeper: Link,
    peers: Peers,
}

async fn connect_and_migrate(target: &Target) -> anyhow::Result<Session> {
    let opened = Session::open(target, "start", None).await;
    let mut session = opened.context("cannot connect to PostgreSQL (--database)")?;
    schema::migrate(&mut session.client)
        .await
        .context("cannot use the PostgreSQL database")?;
    Ok(session)
}

impl Postgres {
    pub(super) async fn open(url: &str) -> anyhow::Result<Self> {
        let target = Target::parse(url)?;
        let session = connect_and_migrate(&target).await?;
        let row = session.client.query_typed_one(CHANNEL, &[]).await?;
        Self::connect(target, row.try_get(0)?).await
    }

    /// Opens a database that a server has made, and migrates nothing. It also gives an expression for a log's kind.
    pub(super) async fn visit(url: &str) -> anyhow::Result<(Self, &'static str)> {
        let target = Target::parse(url)?;
        let opened = Session::open(&target, "command", None).await;
        let session = opened.context("cannot connect to PostgreSQL (--database)")?;
        let format = schema::format(&session.client).await?;
        anyhow::ensure!(format > 0, "no Siembra has used this --database");
        // A command appends nothing, and follows no room.
        let store = Self::connect(target, "siembra_command".into()).await?;
        let (has_kinds, has_codes) = (format >= 6, format >= 4);
        Ok((store, kind_of_log(has_kinds, has_codes)))
    }

    async fn connect(target: Target, channel: String) -> anyhow::Result<Self> {
        let writer = Arc::new(Link::new(&target, "writer", DURABLE, None));
        let reader = Arc::new(Link::new(&target, "reader", "", None));
        let (peers, notifier) = Peers::join(&target, reader.clone(), channel).await?;
        let appender = Appender::spawn(writer.clone(), notifier);
        Ok(Self {
            appender,
            writer,
            reader,
            sweeper: Link::new(&target, "sweeper", DURABLE, None),
            peers,
        })
    }
}

#[async_trait]
impl Store for Postgres {
    async fn append(&self, append: Append) -> Result<Appended> {
        self.appender.append(append).await
    }

    async fn check(&self) -> Result<()> {
        // Even a row that is taken back is written. With none, the rights and the locks are still tried.
        let dry = "
            WITH made AS (INSERT INTO rooms SELECT * FROM rooms WHERE false)
            INSERT INTO events SELECT * FROM events WHERE false";
        if !self.appender.is_in_use() {
            return self.writer.query(dry, &[]).await.map(drop);
        }
        let sql = "
            DO $$ DECLARE id bytea := uuid_send(gen_random_uuid()); BEGIN
                INSERT INTO rooms VALUES (id, 1, 0, false, 0, 'room');
                INSERT INTO events VALUES (id, 1, 0, '');
                RAISE SQLSTATE 'SB000';
            EXCEPTION WHEN SQLSTATE 'SB000' THEN END $$";
        let outcome = self.writer.query(sql, &[]).await.map(drop);
        self.appender.set_in_use(outcome.is_err());
        outcome
    }

    async fn read(&self, room: WatchId, version: u64) -> Result<Reading> {
        let sql = "
            SELECT rooms.version, at, json FROM rooms
            LEFT JOIN events ON events.watch_id = $1 AND events.version > $2 AND events.version <= $3
            WHERE rooms.watch_id = $1
            ORDER BY events.version";
        let mut entries = Vec::new();
        loop {
            let after = signed(version + entries.len() as u64);
            let last = after.saturating_add(STEP.into());
            let rows = self
                .reader
                .run(sql, &[log_id(room), after.into(), last.into()])
                .await?;
            let Some(first) = rows.first() else {
                return Ok(Reading::NoLog);
            };
            for row in &rows {
                if let Some(at) = row.get(1)? {
                    let (at, json) = (Timestamp(at), row.get(2)?);
                    entries.push(Entry { at, json });
                }
            }
            let (read, newest): (i64, i64) =
                (signed(version + entries.len() as u64), first.get(0)?);
            if read == newest {
                return Ok(Reading::Entries(entries));
            } else if read != last {
                return Ok(Reading::Gap);
            }
        }
    }

    async fn delete(&self, room: WatchId) -> Result<()> {
        let sql = "DELETE FROM rooms WHERE watch_id = $1";
        self.sweeper.run(sql, &[log_id(room)]).await.map(drop)
    }

    async fn count(&self) -> Result<usize> {
        let row = self
            .sql()
            .row(Purpose::Scan, "SELECT count(*) FROM rooms", &[]);
        Ok(row.await?.get::<u32>(0)? as usize)
    }

    /// Nodes that sweep at once take different rooms, and a room that is being played is skipped.
    async fn expire(&self, cutoffs: Cutoffs) -> Result<Vec<WatchId>> {
        let sql = format!(
            "DELETE FROM rooms WHERE watch_id = ANY (ARRAY(
                SELECT watch_id FROM rooms WHERE {} LIMIT {EXPIRED_A_STEP} FOR UPDATE SKIP LOCKED
            ))
            RETURNING watch_id",
            has_expired("has_begun")
        );
        let values = [cutoffs.started.0.into(), cutoffs.unstarted.0.into()];
        let rows = self.sweeper.run(&sql, &values).await?;
        rows.iter().map(Row::log).collect()
    }

    async fn pulse(&self, needed_until: Uptime, ran: Duration) -> Result<Pulse> {
        let values = [
            millis(OUTAGE).into(),
            needed_until.0.into(),
            millis(ran).into(),
        ];
        let row = self.sql().row(Purpose::Write, PULSE, &values).await?;
        Ok(Pulse {
            uptime: Uptime(row.get(0)?),
            needed_until: Uptime(row.get(1)?),
        })
    }

    fn sql(&self) -> &dyn Sql {
        self
    }

    async fn close(&self) {
        self.peers.leave().await;
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        Some(&self.peers)
    }
}

#[async_trait]
impl Sql for Postgres {
    async fn run(&self, purpose: Purpose, sql: &str, values: &[Value]) -> Result<Vec<Row>> {
        let link = match purpose {
            Purpose::Read | Purpose::LightWrite => &self.reader,
            Purpose::Scan => &self.sweeper,
            Purpose::Write => &*self.writer,
        };
        link.run(sql, values).await
    }

    fn now_ms(&self) -> &'static str {
        "(1000 * extract(epoch FROM now()))::bigint"
    }
}

/// The room in a row's first column.
fn watch_id(row: &tokio_postgres::Row) -> Result<WatchId> {
    let bytes = row.try_get::<_, &[u8]>(0)?.try_into();
    bytes
        .map(WatchId::from_bytes)
        .map_err(|_| StoreError::new("a stored id has the wrong length"))
}
