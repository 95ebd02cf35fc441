//! Telling the other nodes of this one's appends. A notice carries its entry, so that they need
//! not read it.

use std::sync::Arc;
use std::time::Duration;

use siembra_table::ids::WatchId;
use siembra_table::time::Timestamp;
use tokio::sync::mpsc;
use tokio::time::sleep;
use tokio_postgres::types::Type;

use super::link::{Link, Params};
use crate::store::{Entry, Notice};

/// NOTIFY holds a database-wide lock through its commit, so that commit must not wait for a disk.
/// The setting lasts for the one transaction, so that no pooler can pass it on to an append.
const NOTIFY: &str = "SELECT set_config('synchronous_commit', 'off', true), pg_notify($1, $2)";

/// PostgreSQL takes a payload of fewer bytes than this.
const PAYLOAD: usize = 8000;

/// A longer entry is left for the other nodes to read.
const LONGEST_ENTRY: usize = 2000;

/// The least time between two payloads that are not full, so that a busy node sends few.
const PAUSE: Duration = Duration::from_millis(2);

/// What may wait, in either direction. Any more is dropped, and found by the check of versions.
pub(super) const QUEUE: usize = 4096;

pub(super) struct Notifier(mpsc::Sender<String>);

impl Notifier {
    /// Its task ends when it is dropped.
    pub(super) fn spawn(link: Arc<Link>, channel: String, node: i64) -> Self {
        let (queue, lines) = mpsc::channel(QUEUE);
        tokio::spawn(notify(link, channel, node, lines));
        Self(queue)
    }

    pub(super) fn tell(&self, room: WatchId, version: u64, entry: &Entry) {
        let _ = self.0.try_send(line(room, version, entry));
    }
}

/// A payload is the node's id, and then a line for each append.
async fn notify(link: Arc<Link>, channel: String, node: i64, mut lines: mpsc::Receiver<String>) {
    while let Some(first) = lines.recv().await {
        let mut payload = format!("{node}\n{first}");
        let has_space = |payload: &str| payload.len() + LONGEST_ENTRY + 100 < PAYLOAD;
        while has_space(&payload)
            && let Ok(line) = lines.try_recv()
        {
            payload.extend(["\n", &line]);
        }
        let params: &Params = &[(&channel, Type::TEXT), (&payload, Type::TEXT)];
        let _ = link.query(NOTIFY, params).await;
        if has_space(&payload) {
            sleep(PAUSE).await;
        }
    }
}

/// An entry's JSON has no line break.
fn line(room: WatchId, version: u64, Entry { at, json }: &Entry) -> String {
    if json.len() > LONGEST_ENTRY {
        return format!("{room} {version}");
    }
    format!("{room} {version} {} {json}", at.0)
}

/// The appends in a payload, unless `own` node sent it.
pub(super) fn read(payload: &str, own: i64) -> Vec<Notice> {
    match payload.split_once('\n') {
        Some((node, lines)) if node.parse() != Ok(own) => {
            lines.lines().filter_map(read_line).collect()
        }
        _ => Vec::new(),
    }
}

fn read_line(line: &str) -> Option<Notice> {
    let mut words = line.splitn(4, ' ');
    let room = WatchId::from_bytes(hex::FromHex::from_hex(words.next()?).ok()?);
    let version = words.next()?.parse().ok()?;
    let at = words.next().and_then(|at| at.parse().ok()).map(Timestamp);
    let entry = at.zip(words.next()).map(|(at, json)| Entry {
        at,
        json: json.into(),
    });
    Some(Notice {
        room,
        version,
        entry,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_travels_whole_or_not_at_all() {
        let room = WatchId::from_bytes([7; 16]);
        let entry = |text: &str| Entry {
            at: Timestamp(5),
            json: siembra_table::json::to_json(&text),
        };
        let (short, long) = (entry("வணக்கம் \r\n a b"), entry(&"x".repeat(LONGEST_ENTRY)));
        let payload = format!("1\n{}\n{}", line(room, 3, &short), line(room, 4, &long));
        let notices = [(3, Some(short)), (4, None)].map(|(version, entry)| Notice {
            room,
            version,
            entry,
        });
        assert_eq!(read(&payload, 2), notices);
        assert_eq!(read(&payload, 1), []);
    }
}
