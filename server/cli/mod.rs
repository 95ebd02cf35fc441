//! The command line.

mod health;
mod serve;
mod solve;

use clap::{Parser, Subcommand};

use crate::Config;

/// A self-hosted online mancala server: send a link, play in a browser.
#[derive(Debug, Parser)]
#[command(name = "siembra", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    config: Config,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve,
    /// Exit with 0 if the server at --listen can store moves
    Health,
    /// Work out the result of a game under perfect play
    Solve(solve::Args),
}

impl Cli {
    /// Carries out the command.
    pub async fn run(self) -> anyhow::Result<()> {
        match self.command.unwrap_or(Command::Serve) {
            Command::Serve => serve::run(self.config).await,
            Command::Health => health::run(self.config.listen).await,
            Command::Solve(args) => solve::run(&args),
        }
    }
}
