//! Copies a SQLite database into an empty PostgreSQL one, all or nothing.

use std::path::Path;
use std::pin::pin;

use anyhow::ensure;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;
use tokio_postgres::types::{ToSql, Type as T};

use super::connect_and_migrate;
use super::target::Target;
use crate::store::sqlite::{Export, ExportedRoom, lock_out_servers};
use crate::store::{Imported, RunningTime};

/// Each takes rows as JSON. A browser's subscription works only with the key that it was made for.
const SIDE_TABLES: [(&str, &str); 3] = [
    (
        "codes",
        "INSERT INTO codes (code, watch_id) SELECT code, watch_id
         FROM json_populate_recordset(NULL::codes, $1::text::json) JOIN rooms USING (watch_id)",
    ),
    (
        "secrets",
        "INSERT INTO secrets SELECT * FROM json_populate_recordset(NULL::secrets, $1::text::json)
         ON CONFLICT (name) DO UPDATE SET value = excluded.value",
    ),
    (
        "subscribers",
        "INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
         SELECT watch_id, side, endpoint, token, json, told
         FROM json_populate_recordset(NULL::subscribers, $1::text::json) JOIN rooms USING (watch_id)",
    ),
];

/// `progress` hears how many rooms are done, and of how many.
pub(crate) async fn import(
    file: &Path,
    url: &str,
    progress: impl Fn(u64, u64),
) -> anyhow::Result<Imported> {
    let mut export = Export::open(file)?;
    let _no_server = lock_out_servers(file)?;
    let mut session = connect_and_migrate(&Target::parse(url)?).await?;
    let transaction = session.client.transaction().await?;
    transaction
        .batch_execute("LOCK TABLE rooms IN EXCLUSIVE MODE")
        .await?;
    // Clocks are stored in their own database's uptime, and two uptimes cannot be merged.
    let is_empty = transaction
        .query("SELECT FROM rooms LIMIT 1", &[])
        .await?
        .is_empty();
    ensure!(
        is_empty,
        "the PostgreSQL database is not empty: it has rooms already"
    );
    let pulse = export.pulse()?;
    let sql = "UPDATE pulse SET stamped_at = 'epoch', uptime = $1, needed_until = $2";
    transaction
        .execute(sql, &[&pulse.uptime.0, &pulse.needed_until.0])
        .await?;

    let keep_days = export.keep_days()?;
    let sql = "UPDATE retention SET keep_days = coalesce($1, keep_days) RETURNING running_time";
    let row = transaction
        .query_one(sql, &[&keep_days.map(i64::from)])
        .await?;
    let now = RunningTime(row.try_get(0)?);

    let (total, mut imported) = (export.total()?, Imported::default());
    while let Some((rooms, damaged)) = export.next_rooms()? {
        copy(&transaction, &rooms, now).await?;
        imported.rooms += rooms.len() as u64;
        imported.damaged += damaged;
        progress(imported.rooms + imported.damaged, total);
    }
    for (table, sql) in SIDE_TABLES {
        let mut after = 0;
        while let rows = export.side_table(table, after)?
            && let Some(&(last, _)) = rows.last()
        {
            after = last;
            let rows: Vec<_> = rows.into_iter().map(|(_, row)| row).collect();
            let rows = format!("[{}]", rows.join(","));
            transaction.execute(sql, &[&rows]).await?;
        }
    }
    transaction.commit().await?;
    Ok(imported)
}

type Values<'a> = [&'a (dyn ToSql + Sync)];

async fn copy(
    transaction: &Transaction<'_>,
    rooms: &[ExportedRoom],
    now: RunningTime,
) -> anyhow::Result<()> {
    let columns = [
        T::BYTEA,
        T::INT8,
        T::INT8,
        T::BOOL,
        T::INT8,
        T::TEXT,
        T::INT8,
    ];
    let sink = transaction.copy_in("COPY rooms FROM STDIN BINARY").await?;
    let mut rows = pin!(BinaryCopyInWriter::new(sink, &columns));
    for room in rooms {
        let (id, version) = (&room.id.as_bytes()[..], i64::try_from(room.entries.len())?);
        let (date, running) = (room.active_at.0, now.0.saturating_sub(room.age));
        let row: &Values = &[
            &id,
            &version,
            &date,
            &room.has_started,
            &running,
            &room.kind,
            &room.wake_at,
        ];
        rows.as_mut().write(row).await?;
    }
    rows.finish().await?;

    let columns = [T::BYTEA, T::INT8, T::INT8, T::TEXT];
    let sink = transaction.copy_in("COPY events FROM STDIN BINARY").await?;
    let mut rows = pin!(BinaryCopyInWriter::new(sink, &columns));
    for room in rooms {
        for (version, entry) in (1_i64..).zip(&room.entries) {
            let row: &Values = &[&&room.id.as_bytes()[..], &version, &entry.at.0, &entry.json];
            rows.as_mut().write(row).await?;
        }
    }
    rows.finish().await?;
    Ok(())
}
