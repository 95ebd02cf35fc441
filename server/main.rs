//! The `siembra` command.

use std::process::ExitCode;

use clap::Parser;
use siembra::Cli;

/// A move makes a dozen small allocations, and rooms come and go. This allocator is quicker at the
/// first than the system's, and gives memory back after the second.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    // Nobody waits for what still runs on a blocking thread, so it need not hold up the exit.
    runtime.shutdown_background();
    outcome
}
