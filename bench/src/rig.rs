//! The machine, shared out: one core for the server under test, and another for this client.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustix::process::{Resource, getrlimit, setrlimit};
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use tempfile::TempDir;
use tokio::process::Command;

use crate::peers::{Colyseus, Peer, Relay, Siembra, Style};
use crate::process::{Process, on_core};

/// Each figure is the median of this many.
pub const ROUNDS: usize = 5;

#[derive(Clone, Copy)]
pub enum Subject {
    Siembra,
    Colyseus(Runtime, Style),
    Relay,
}

#[derive(Clone, Copy)]
pub enum Runtime {
    Node,
    Bun,
}

impl Subject {
    pub const ALL: [Self; 6] = [
        Self::Siembra,
        Self::Colyseus(Runtime::Node, Style::Schema),
        Self::Colyseus(Runtime::Node, Style::Broadcast),
        Self::Colyseus(Runtime::Bun, Style::Schema),
        Self::Colyseus(Runtime::Bun, Style::Broadcast),
        Self::Relay,
    ];

    /// Every subject in turn, for each round, so that a slow spell falls on all alike.
    pub fn interleaved() -> impl Iterator<Item = Self> {
        std::iter::repeat_n(Self::ALL, ROUNDS).flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Siembra => "siembra",
            Self::Colyseus(Runtime::Node, Style::Schema) => "colyseus",
            Self::Colyseus(Runtime::Node, Style::Broadcast) => "colyseus_broadcast",
            Self::Colyseus(Runtime::Bun, Style::Schema) => "colyseus_bun",
            Self::Colyseus(Runtime::Bun, Style::Broadcast) => "colyseus_bun_broadcast",
            Self::Relay => "relay",
        }
    }
}

pub struct Rig {
    client_core: usize,
    server_core: usize,
    programs: PathBuf,
    /// Beside the programs, because `/tmp` may be in memory, where a sync costs nothing.
    scratch: TempDir,
}

pub fn raise_the_file_limit() -> Result<()> {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    Ok(setrlimit(Resource::Nofile, limit)?)
}

impl Rig {
    pub fn new() -> Result<Self> {
        let allowed = sched_getaffinity(None)?;
        let mut cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let (Some(client_core), Some(server_core)) = (cores.next(), cores.next_back()) else {
            bail!("the benchmark needs two cores");
        };
        let mut own = CpuSet::new();
        own.set(client_core);
        sched_setaffinity(None, &own)?;

        let program = std::env::current_exe()?;
        let programs = program.parent().context("no folder")?.to_owned();
        Ok(Self {
            client_core,
            server_core,
            scratch: TempDir::with_prefix_in("bench-", &programs)?,
            programs,
        })
    }

    pub fn on_both_cores(&self, program: &str) -> Command {
        on_core(
            format!("{},{}", self.client_core, self.server_core),
            program,
        )
    }

    pub fn new_database(&self) -> PathBuf {
        let name = format!("{:x}.db", fastrand::u64(..));
        self.scratch.path().join(name)
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// The `siembra` command, on the server's core.
    pub fn program(&self) -> Command {
        on_core(self.server_core, self.programs.join("siembra"))
    }

    /// The same, on `database`.
    pub fn command(&self, database: impl AsRef<OsStr>) -> Result<Command> {
        let mut command = self.program();
        // It logs as it would in service, and pays for that.
        command.stderr(File::create(self.scratch.path().join("log"))?);
        command.arg("--database").arg(database);
        Ok(command)
    }

    /// The last that Siembra logged, which may explain a failure.
    pub fn last_logged(&self) -> String {
        let log = std::fs::read_to_string(self.scratch.path().join("log")).unwrap_or_default();
        log.lines().last().unwrap_or("nothing").to_owned()
    }

    /// Siembra with its default settings, but for the limits on one address.
    pub async fn siembra(&self, database: impl AsRef<OsStr>) -> Result<Process> {
        let flags = ["--listen", "127.0.0.1:0", "--no-rate-limit"];
        Process::start(self.command(database)?.args(flags)).await
    }

    /// A fresh server.
    pub async fn start(&self, subject: Subject) -> Result<(Process, Arc<dyn Peer>)> {
        let process = match subject {
            Subject::Siembra => self.siembra(self.new_database()).await?,
            Subject::Colyseus(runtime, _) => {
                let (program, script) = match runtime {
                    Runtime::Node => ("node", "node.js"),
                    Runtime::Bun => ("node_modules/.bin/bun", "bun.js"),
                };
                let mut command = on_core(self.server_core, program);
                command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus"));
                Process::start(command.arg(script).env("NODE_ENV", "production")).await?
            }
            Subject::Relay => {
                let relay = self.programs.join("siembra-bench-relay");
                Process::start(&mut on_core(self.server_core, relay)).await?
            }
        };
        let peer: Arc<dyn Peer> = match subject {
            Subject::Siembra => Arc::new(Siembra::new(&process.url)),
            Subject::Colyseus(_, style) => Arc::new(Colyseus::new(&process.url, style)),
            Subject::Relay => Arc::new(Relay(process.url.clone())),
        };
        Ok((process, peer))
    }
}
