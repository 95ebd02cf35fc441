//! Many tables at once.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::peers::Peer;
use crate::table::{Table, kalah};

/// How many clients connect at a time.
pub const ARRIVING: usize = 32;

pub struct Load(Vec<Table>);

impl Load {
    /// Seats two players in each of `rooms` new Kalah rooms.
    pub async fn seat(peer: &Arc<dyn Peer>, rooms: u32) -> Result<Self> {
        let tables = (0..rooms).map(|seed| Table::for_two(&**peer, kalah(), seed.into()));
        let tables = stream::iter(tables).buffered(ARRIVING).try_collect();
        Ok(Self(tables.await?))
    }

    /// Plays `moves` in every room, one each `pace`, and returns how long each took. With no
    /// `pace`, a move is sent as soon as the last has reached both players, and nobody stops to
    /// say that they have seen it.
    pub async fn play(&mut self, moves: u32, pace: Duration) -> Result<Vec<Duration>> {
        let (began, rooms) = (Instant::now(), u32::try_from(self.0.len())?);
        let mut playing = JoinSet::new();
        for (room, mut table) in (0..rooms).zip(self.0.drain(..)) {
            playing.spawn(async move {
                let mut times = Vec::new();
                for made in 0..moves {
                    times.push(if pace.is_zero() {
                        table.play_on().await?
                    } else {
                        sleep_until(began + pace * room / rooms + pace * made).await;
                        table.play_on_as_pages().await?
                    });
                }
                anyhow::Ok((room, table, times))
            });
        }
        let mut played = Vec::new();
        while let Some(outcome) = playing.join_next().await {
            played.push(outcome??);
        }
        played.sort_by_key(|&(room, ..)| room);
        let mut all = Vec::new();
        for (_, table, times) in played {
            self.0.push(table);
            all.extend(times);
        }
        Ok(all)
    }
}

/// The time, in milliseconds, within which `percent` of `times` fall.
pub fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    let time = times.get(times.len() * percent / 100);
    time.map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::json;

    use super::*;
    use crate::peers::{Room, Siembra};
    use crate::table::start_of;

    async fn serve(folder: &tempfile::TempDir) -> Siembra {
        let database = folder.path().join("siembra.db");
        let database = database.to_str().unwrap();
        let flags = ["siembra", "--listen", "127.0.0.1:0", "--database", database];
        let server = siembra::Server::bind(siembra::Config::parse_from(flags));
        let server = server.await.unwrap();
        let peer = Siembra::new(&format!("http://{}", server.address()));
        tokio::spawn(server.run(std::future::pending()));
        peer
    }

    #[tokio::test]
    async fn a_load_plays_on_through_rematches() {
        let folder = tempfile::tempdir().unwrap();
        let peer: Arc<dyn Peer> = Arc::new(serve(&folder).await);
        let mut load = Load::seat(&peer, 3).await.unwrap();
        assert_eq!(load.play(120, Duration::ZERO).await.unwrap().len(), 360);
    }

    #[tokio::test]
    async fn a_wrong_answer_fails_the_run() {
        struct OtherRules(Siembra);
        #[async_trait::async_trait]
        impl Peer for OtherRules {
            async fn make_room(&self, _: &siembra_core::Position) -> Result<Room> {
                let start = start_of("kalah", &json!({"seeds": 5}));
                self.0.make_room(&start).await
            }
            async fn enter(
                &self,
                room: &Room,
                seat: Option<siembra_core::Side>,
            ) -> Result<crate::client::Client> {
                self.0.enter(room, seat).await
            }
        }
        let folder = tempfile::tempdir().unwrap();
        let peer: Arc<dyn Peer> = Arc::new(OtherRules(serve(&folder).await));
        let mut load = Load::seat(&peer, 1).await.unwrap();
        let error = load.play(1, Duration::ZERO).await.unwrap_err();
        assert!(error.to_string().contains("the rules give"), "{error}");
    }
}
