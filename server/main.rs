//! The `siembra` command.

use std::process::ExitCode;

use clap::Parser;
use siembra::Cli;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("siembra: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    cli.start_logging();
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(cli.run());
    // Whatever still runs on a blocking thread only reads, so it need not hold up the exit.
    runtime.shutdown_background();
    outcome
}
