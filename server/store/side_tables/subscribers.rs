//! Push subscriptions, and how far each has been told.

use std::time::Duration;

use siembra_core::Side;
use siembra_table::ids::{TokenHash, WatchId};
use siembra_table::time::{Timestamp, millis};
use siembra_table::tournament::PlayerId;

use super::SideTables;
use crate::store::Result;
use crate::store::sql::Purpose::{LightWrite, Read, Scan};
use crate::store::sql::{Row, Value, log_id, signed, unsigned};

/// For each seat. A new one then takes the place of the oldest.
const MAX_SUBSCRIBERS: i64 = 8;

/// The most rooms that a start loads for their alerts, the latest first.
const MAX_UNTOLD: i64 = 500;

/// Whose alerts a browser wants.
#[derive(Clone, Copy)]
pub(crate) enum Subscribed {
    Seat(WatchId, Side),
    /// In a tournament. The subscription is copied to each of their seats.
    Player(WatchId, PlayerId),
}

impl Subscribed {
    /// The stored `watch_id` and `side`, as `$1` and `$2`, and then `more`.
    fn and(self, more: impl IntoIterator<Item = Value>) -> Vec<Value> {
        let (log, side) = match self {
            Self::Seat(room, side) => (room, side.to_string()),
            Self::Player(tournament, player) => (tournament, player.to_string()),
        };
        [log_id(log), side.into()].into_iter().chain(more).collect()
    }
}

/// One browser that wants a seat's alerts.
#[derive(Clone)]
pub(crate) struct Subscriber {
    pub(crate) token: TokenHash,
    pub(crate) endpoint: String,
    /// All else that it takes to send one.
    pub(crate) json: String,
}

/// The sole right, for a while, to send one subscriber the alert of one version.
pub(crate) struct Claim {
    pub(crate) seat: Subscribed,
    pub(crate) endpoint: String,
    pub(crate) version: u64,
    /// A number that the claimant has drawn.
    pub(crate) by: i64,
    pub(crate) lasts: Duration,
    /// A claim that seems to last longer was made while the date was ahead, and counts for nothing.
    pub(crate) longest: Duration,
}

pub(crate) enum Claimed {
    Here,
    /// For this much longer.
    Elsewhere(Duration),
    /// The subscriber has been told, is being told of something later, or is gone.
    Needless,
}

impl SideTables<'_> {
    /// Adds or replaces a subscriber. A new one counts as told of all that is stored. It goes with its room.
    pub(crate) async fn subscribe(self, seat: Subscribed, who: Subscriber) -> Result<()> {
        let add = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT watch_id, $2, $3, $4, $5, version FROM rooms WHERE watch_id = $1
            ON CONFLICT (watch_id, side, endpoint) DO UPDATE SET token = $4, json = $5
            WHERE (subscribers.token, subscribers.json) <> ($4, $5)";
        let trim = "
            DELETE FROM subscribers WHERE watch_id = $1 AND side = $2 AND id NOT IN (
                SELECT id FROM subscribers WHERE watch_id = $1 AND side = $2 ORDER BY id DESC LIMIT $3
            )";
        let who = [
            who.endpoint.into(),
            who.token.0.to_vec().into(),
            who.json.into(),
        ];
        self.0.write(LightWrite, add, &seat.and(who)).await?;
        let values = seat.and([MAX_SUBSCRIBERS.into()]);
        self.0.write(LightWrite, trim, &values).await
    }

    pub(crate) async fn unsubscribe(self, seat: Subscribed, endpoint: String) -> Result<()> {
        let sql = "DELETE FROM subscribers WHERE watch_id = $1 AND side = $2 AND endpoint = $3";
        self.0
            .write(LightWrite, sql, &seat.and([endpoint.into()]))
            .await
    }

    pub(crate) async fn unsubscribe_all_but(
        self,
        room: WatchId,
        tokens: &[TokenHash],
    ) -> Result<()> {
        let (mut conditions, mut values) = (vec!["watch_id = $1".to_owned()], vec![log_id(room)]);
        for token in tokens {
            values.push(token.0.to_vec().into());
            conditions.push(format!("token <> ${}", values.len()));
        }
        let sql = format!("DELETE FROM subscribers WHERE {}", conditions.join(" AND "));
        self.0.write(LightWrite, &sql, &values).await
    }

    /// The copies count as told of nothing.
    pub(crate) async fn copy_subscribers(self, from: Subscribed, to: Subscribed) -> Result<()> {
        let sql = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT $3, $4, endpoint, token, json, 0 FROM subscribers WHERE watch_id = $1 AND side = $2
            ON CONFLICT DO NOTHING";
        self.0.write(LightWrite, sql, &from.and(to.and([]))).await
    }

    /// For a season's next tournament, in which every player has the same number.
    pub(crate) async fn copy_all_subscribers(self, from: WatchId, to: WatchId) -> Result<()> {
        let sql = "
            INSERT INTO subscribers (watch_id, side, endpoint, token, json, told)
            SELECT $2, side, endpoint, token, json, 0 FROM subscribers WHERE watch_id = $1
            ON CONFLICT DO NOTHING";
        self.0.write(LightWrite, sql, &[from, to].map(log_id)).await
    }

    /// A seat's subscribers who have not been told of `version`.
    pub(crate) async fn untold(self, seat: Subscribed, version: u64) -> Result<Vec<Subscriber>> {
        let sql = "SELECT token, endpoint, json FROM subscribers WHERE watch_id = $1 AND side = $2 AND told < $3";
        let subscriber = |row: &Row| {
            Ok(Subscriber {
                token: TokenHash(row.get(0)?),
                endpoint: row.get(1)?,
                json: row.get(2)?,
            })
        };
        let values = seat.and([signed(version).into()]);
        let rows = self.0.run(Read, sql, &values).await?;
        rows.iter().map(subscriber).collect()
    }

    /// Makes or renews a claim. One for a later version takes the place of any for an earlier one.
    /// It goes by the database's clock, which all nodes share.
    pub(crate) async fn claim(self, claim: Claim) -> Result<Claimed> {
        let now = self.0.now_ms();
        let owed = "watch_id = $1 AND side = $2 AND endpoint = $3 AND told < $4 AND claimed <= $4";
        let take = format!(
            "UPDATE subscribers SET claimed = $4, claimed_by = $5, claimed_until = {now} + $6
            WHERE {owed}
                AND (claimed < $4 OR claimed_by = $5 OR claimed_until NOT BETWEEN {now} AND {now} + $7)
            RETURNING claimed"
        );
        let values = claim.seat.and([
            claim.endpoint.into(),
            signed(claim.version).into(),
            claim.by.into(),
            millis(claim.lasts).into(),
            millis(claim.longest).into(),
        ]);
        if !self.0.run(LightWrite, &take, &values).await?.is_empty() {
            return Ok(Claimed::Here);
        }
        let ask = format!("SELECT claimed_until - {now} FROM subscribers WHERE {owed}");
        let left: Option<i64> = self.0.value(Read, &ask, &values[..4]).await?;
        let left = left.map(|ms| Duration::from_millis(unsigned(ms) + 1));
        Ok(left.map_or(Claimed::Needless, Claimed::Elsewhere))
    }

    /// Marks one of a seat's subscribers as told of `version`, or with no endpoint all of them.
    pub(crate) async fn mark_told(
        self,
        seat: Subscribed,
        endpoint: Option<String>,
        version: u64,
    ) -> Result<()> {
        let sql = "
            UPDATE subscribers SET told = $4
            WHERE watch_id = $1 AND side = $2 AND endpoint = coalesce($3, endpoint) AND told < $4";
        let values = seat.and([endpoint.into(), signed(version).into()]);
        self.0.write(LightWrite, sql, &values).await
    }

    /// Rooms that changed after `since`, and of whose last change some subscriber has not been told.
    pub(crate) async fn rooms_with_untold(self, since: Timestamp) -> Result<Vec<WatchId>> {
        let sql = "
            SELECT watch_id FROM subscribers JOIN rooms USING (watch_id)
            WHERE active_at > $1 AND side IN ('south', 'north')
            GROUP BY watch_id HAVING min(told) < max(version) ORDER BY max(active_at) DESC LIMIT $2";
        let values = [since.0.into(), MAX_UNTOLD.into()];
        let rows = self.0.run(Scan, sql, &values).await?;
        rows.iter().map(Row::log).collect()
    }

    /// Rooms with an alert whose claim has lately run out while it was still owed.
    pub(crate) async fn rooms_with_lapsed_claims(self) -> Result<Vec<WatchId>> {
        let now = self.0.now_ms();
        let sql = format!(
            "SELECT DISTINCT watch_id FROM subscribers
            WHERE claimed > told AND claimed_until BETWEEN {now} - 30000 AND {now} LIMIT $1"
        );
        let rows = self.0.run(Read, &sql, &[MAX_UNTOLD.into()]).await?;
        rows.iter().map(Row::log).collect()
    }
}
