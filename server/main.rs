//! The `siembra` command.

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use clap::error::ErrorKind;
use siembra::Cli;
use tokio::runtime::Builder;

/// A move makes many small allocations, at which this is quicker than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let (complaint, code) = match Cli::try_parse().map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("siembra: {error:#}"), ExitCode::FAILURE),
        Err(error)
            if error.kind() == ErrorKind::ValueValidation
                || error.kind() == ErrorKind::InvalidValue =>
        {
            (error.to_string(), ExitCode::from(2))
        }
        Err(error) => error.exit(),
    };
    eprintln!("{}", Cli::explain(&complaint));
    code
}

fn run(cli: Cli) -> anyhow::Result<()> {
    cli.prepare_process()?;
    // With one core there is no work to steal, and the simpler scheduler is cheaper.
    let runtime = match std::thread::available_parallelism().map(usize::from) {
        Ok(1) => Builder::new_current_thread().enable_all().build()?,
        _ => Builder::new_multi_thread().enable_all().build()?,
    };
    runtime.spawn(give_memory_back());
    let outcome = runtime.block_on(cli.run());
    // Nobody waits for what still runs on a blocking thread, so it need not hold up the exit.
    runtime.shutdown_background();
    outcome
}

/// The allocator tidies up only while it is in use, so a quiet server would keep a busy hour's memory.
async fn give_memory_back() {
    loop {
        tokio::time::sleep(Duration::from_secs(10)).await;
        mimalloc::collect(true);
    }
}
