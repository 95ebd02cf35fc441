//! The other nodes: notices of their appends, and who is connected to them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use async_trait::async_trait;
use siembra_core::{Side, Sides};
use siembra_table::ids::WatchId;
use siembra_table::protocol::Presence;
use siembra_table::time::millis;
use tokio::sync::{Mutex, mpsc};
use tokio_postgres::types::Type;

use super::link::Link;
use super::notices::{self, Notifier};
use super::target::Target;
use super::watch_id;
use crate::store::sql::{log_id, signed, unsigned};
use crate::store::{Cluster, Notice, PresenceByRoom, Result, SILENCE};

/// It also forgets nodes that are long dead.
const PUBLISH: &str = "
    WITH published AS (
        INSERT INTO nodes VALUES ($1, now(), $2)
        ON CONFLICT (id) DO UPDATE SET seen_at = now(), attendance = $2
    ), forgotten AS (
        DELETE FROM nodes WHERE id IN (
            SELECT id FROM nodes WHERE id <> $1 AND seen_at < now() - interval '1 hour'
            FOR UPDATE SKIP LOCKED
        )
    )";

/// Gives each other node's presence, and whether it has fallen silent.
const OTHERS: &str = "
    SELECT attendance, seen_at < now() - $3 * interval '1 ms' FROM nodes
    WHERE id <> $1 AND seen_at > now() - interval '30 seconds'";

/// Gives each other node's record of one room, and the milliseconds since it was published.
const IN_ROOM: &str = "
    SELECT substring(attendance FROM position($2 IN attendance) FOR $3::int),
        ceil(1000 * extract(epoch FROM now() - seen_at))::bigint
    FROM nodes
    WHERE id <> $1 AND seen_at > now() - interval '30 seconds' AND position($2 IN attendance) > 0";

pub(super) struct Peers {
    node: i64,
    reader: Arc<Link>,
    listener: Arc<Link>,
    notices: Mutex<mpsc::Receiver<String>>,
    /// Whether the others may think that anyone is here. A node with nobody on it writes nothing.
    has_published: AtomicBool,
}

impl Peers {
    pub(super) async fn join(
        target: &Target,
        reader: Arc<Link>,
        channel: String,
    ) -> Result<(Self, Notifier)> {
        let (heard, notices) = mpsc::channel(notices::QUEUE);
        let listen = format!("LISTEN {channel}");
        let listener = Arc::new(Link::new(target, "listener", &listen, Some(heard)));
        listener.session().await?;
        let node = fastrand::i64(..);
        let notifier = Notifier::spawn(listener.clone(), channel, node);
        let peers = Self {
            node,
            reader,
            listener,
            notices: notices.into(),
            has_published: AtomicBool::new(false),
        };
        Ok((peers, notifier))
    }

    /// Takes this node's share of presence away at once, instead of letting it lapse.
    pub(super) async fn leave(&self) {
        let _ = self.exchange(&PresenceByRoom::new()).await;
    }
}

/// A room's id, a byte for each seat, and its watchers.
const RECORD: usize = 16 + 2 + 4;

fn pack(attendance: &PresenceByRoom) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(attendance.len() * RECORD);
    for (room, it) in attendance {
        bytes.extend(room.as_bytes());
        bytes.extend([u8::from(it.connected.south), u8::from(it.connected.north)]);
        bytes.extend(u32::try_from(it.watchers).unwrap_or(u32::MAX).to_be_bytes());
    }
    bytes
}

fn unpack(record: &[u8; RECORD]) -> (WatchId, Presence) {
    let [room @ .., south, north, w0, w1, w2, w3] = *record;
    let presence = Presence {
        connected: Sides {
            south: south > 0,
            north: north > 0,
        },
        watchers: u32::from_be_bytes([w0, w1, w2, w3]) as usize,
        ..Presence::default()
    };
    (WatchId::from_bytes(room), presence)
}

#[async_trait]
impl Cluster for Peers {
    async fn notices(&self) -> Vec<Notice> {
        let payload = self.notices.lock().await.recv().await.unwrap_or_default();
        notices::read(&payload, self.node)
    }

    async fn versions(&self, rooms: &[WatchId]) -> Result<HashMap<WatchId, u64>> {
        let rooms: Vec<_> = rooms.iter().map(|room| &room.as_bytes()[..]).collect();
        let sql = "SELECT watch_id, version FROM rooms WHERE watch_id = ANY ($1)";
        let rows = self
            .reader
            .query(sql, &[(&rooms, Type::BYTEA_ARRAY)])
            .await?;
        rows.iter()
            .map(|row| Ok((watch_id(row)?, unsigned(row.try_get(1)?))))
            .collect()
    }

    /// It uses the listening connection, and so also finds and mends that if it has dropped.
    async fn exchange(&self, here: &PresenceByRoom) -> Result<PresenceByRoom> {
        let has_published = self.has_published.fetch_or(!here.is_empty(), Relaxed);
        let first = (has_published || !here.is_empty()).then_some(PUBLISH);
        let sql = format!("{}{OTHERS}", first.unwrap_or_default());
        let values = [self.node.into(), pack(here).into(), millis(SILENCE).into()];
        let rows = self.listener.run(&sql, &values).await?;
        self.has_published.store(!here.is_empty(), Relaxed);
        let mut elsewhere = PresenceByRoom::new();
        for row in &rows {
            let (records, is_silent): (Vec<u8>, bool) = (row.get(0)?, row.get(1)?);
            for (room, mut presence) in records.as_chunks().0.iter().map(unpack) {
                if is_silent {
                    presence = Presence {
                        cut_off: presence.connected,
                        ..Presence::default()
                    };
                }
                let total = elsewhere.entry(room).or_default();
                *total = total.with(presence);
            }
        }
        Ok(elsewhere)
    }

    async fn silence(&self, room: WatchId, side: Side) -> Result<Option<Duration>> {
        let values = [self.node.into(), log_id(room), signed(RECORD as u64).into()];
        let mut longest = None;
        for row in self.reader.run(IN_ROOM, &values).await? {
            let record = row.get::<Vec<u8>>(0)?;
            if (record.first_chunk()).is_some_and(|record| unpack(record).1.connected[side]) {
                longest = longest.max(Some(Duration::from_millis(unsigned(row.get(1)?))));
            }
        }
        Ok(longest)
    }
}
