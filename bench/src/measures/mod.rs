//! What is measured.

mod archive;
mod cluster;
mod compared;
mod greedy;
mod page;
mod strained;
mod tournament;

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::report::Report;
use crate::rig::Rig;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Measure {
    /// CPU a move, at saturation
    Cpu,
    /// CPU a move in 1,000 rooms, with a move every 3 s in each
    Pace,
    /// Memory at rest, and for each connection
    Memory,
    /// One move to 5,000 watchers
    Watchers,
    /// 15,000 sockets, with a move every 5 s in each room
    Sockets,
    /// A move at turn 2,000 of a match, and at turn 20
    LongMatch,
    /// A move between people while 50 Hard games think
    Computer,
    /// One address that takes all it can of memory, uploads, downloads, rooms and alerts
    Greedy,
    /// 100,000 stored games against 10,000, and memory once they have gone
    Archive,
    /// A first visit to a room, from a phone on a slow network
    FirstView,
    /// A tap, and the longest relay, on a slow phone
    SlowPhone,
    /// A returning visitor's taps in each kind of game, on a slow network
    Commuter,
    /// The engine's download, and a search in a browser against native code
    Engine,
    /// 256 players, and 500 watchers of their wall
    Tournament,
    /// CPU a move on two nodes and on PostgreSQL. Run it under tests/postgres
    Cluster,
}

impl Measure {
    pub fn usual() -> Vec<Self> {
        let all = Self::value_variants().iter().copied();
        all.filter(|&measure| measure != Self::Cluster).collect()
    }

    pub async fn take(self, rig: &Rig, report: &mut Report) -> Result<()> {
        match self {
            Self::Cpu => compared::cpu(rig, report).await,
            Self::Pace => compared::pace(rig, report).await,
            Self::Memory => compared::memory(rig, report).await,
            Self::Watchers => compared::watchers(rig, report).await,
            Self::Sockets => strained::sockets(rig, report).await,
            Self::LongMatch => strained::long_match(rig, report).await,
            Self::Computer => strained::computer(rig, report).await,
            Self::Greedy => greedy::measure(rig, report).await,
            Self::Archive => archive::measure(rig, report).await,
            Self::FirstView => page::first_view(rig, report).await,
            Self::SlowPhone => page::slow_phone(rig, report).await,
            Self::Commuter => page::commuter(rig, report).await,
            Self::Engine => page::engine(rig, report).await,
            Self::Tournament => tournament::measure(rig, report).await,
            Self::Cluster => cluster::measure(rig, report).await,
        }
    }
}

fn micros_each(total: Duration, count: u32) -> f64 {
    total.as_secs_f64() * 1e6 / f64::from(count)
}
