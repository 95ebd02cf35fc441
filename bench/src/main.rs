//! Measures Siembra beside Colyseus and a bare relay. `docs/performance.md` has the method.

mod client;
mod load;
mod measures;
mod peers;
mod process;
mod report;
mod rig;
mod table;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand, value_parser};

use crate::load::{Load, percentile};
use crate::measures::Measure;
use crate::peers::{Peer, Siembra};
use crate::report::Report;
use crate::rig::Rig;

/// Measures Siembra beside Colyseus and a bare relay, on loopback.
#[derive(Parser)]
#[command(bin_name = "bench/run", args_conflicts_with_subcommands = true)]
struct Cli {
    /// What to measure [default: all but cluster]
    measures: Vec<Measure>,

    /// Print the figures as JSON
    #[arg(long, global = true)]
    json: bool,

    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Kalah on a Siembra of your own, which needs --no-rate-limit
    Load(OwnServer),
}

#[derive(Args)]
struct OwnServer {
    /// Its address, such as `http://127.0.0.1:8080`
    url: String,

    /// Rooms, each with two players
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    rooms: u32,

    /// Moves in each room
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u32).range(1..=10_000))]
    moves: u32,

    /// The time between a room's moves. With 0, each is sent once the last is answered
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u64).range(..=20_000))]
    pace_ms: u64,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (mut cli, mut report) = (Cli::parse(), Report::default());
    rig::raise_the_file_limit()?;
    if let Some(Command::Load(own)) = cli.command {
        let loaded = own.load(&mut report).await;
        loaded.with_context(|| format!("the load on {} failed", own.url))?;
    } else {
        if cli.measures.is_empty() {
            cli.measures = Measure::usual();
        }
        let rig = Rig::new()?;
        for measure in cli.measures {
            eprintln!("{measure:?}");
            let taken = measure.take(&rig, &mut report).await;
            taken.with_context(|| {
                format!(
                    "{measure:?} failed; Siembra last logged {}",
                    rig.last_logged()
                )
            })?;
        }
    }
    if cli.json {
        println!("{:#}", report.to_json());
    } else {
        print!("{report}");
    }
    Ok(())
}

impl OwnServer {
    async fn load(&self, report: &mut Report) -> Result<()> {
        ensure!(
            self.url.starts_with("http://"),
            "the address must begin with http://"
        );
        let peer: Arc<dyn Peer> = Arc::new(Siembra::new(&self.url));
        let mut load = Load::seat(&peer, self.rooms).await?;
        let began = Instant::now();
        let mut times = load
            .play(self.moves, Duration::from_millis(self.pace_ms))
            .await?;
        let rate = f64::from(self.rooms * self.moves) / began.elapsed().as_secs_f64();
        report.add("moves_per_second", "siembra", rate);
        report.add("move_ms", "p50", percentile(&mut times, 50));
        report.add("move_ms", "p99", percentile(&mut times, 99));
        Ok(())
    }
}
