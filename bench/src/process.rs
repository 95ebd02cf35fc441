//! A server's process, and what the kernel knows of it.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::client::PATIENCE;

/// It is killed when dropped.
pub struct Process {
    child: Child,
    pid: u32,
    pub url: String,
}

/// A command that runs only on one core, or on those of a list.
pub fn on_core(core: impl Display, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.arg("--cpu-list").arg(core.to_string()).arg(program);
    command
}

impl Process {
    /// Returns once the server has printed its address.
    pub async fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let mut output = BufReader::new(child.stdout.as_mut().context("no output")?).lines();
        let line = timeout(PATIENCE, output.next_line()).await??;
        let url = line
            .as_deref()
            .and_then(|line| line.split_once("ready at "));
        let url = url.with_context(|| format!("{:?} did not start", command.as_std()))?;
        Ok(Self {
            url: url.1.to_owned(),
            pid: child.id().context("the server has ended")?,
            child,
        })
    }

    /// Lets the server tidy up, as an operator would.
    pub async fn stop(mut self) -> Result<()> {
        let pid = Pid::from_raw(self.pid.cast_signed()).context("no process id")?;
        kill_process(pid, Signal::TERM)?;
        timeout(PATIENCE, self.child.wait()).await??;
        Ok(())
    }

    pub fn cpu(&self) -> Result<Duration> {
        cpu(self.pid)
    }

    pub fn resident_kib(&self) -> Result<f64> {
        self.kib("VmRSS:")
    }

    /// The most that has been resident.
    pub fn peak_kib(&self) -> Result<f64> {
        self.kib("VmHWM:")
    }

    fn kib(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid))?;
        let line = status.lines().find_map(|line| line.strip_prefix(field));
        let kib = line.context("no such field")?.trim_end_matches("kB");
        Ok(kib.trim().parse()?)
    }
}

/// User and system time so far, over all threads.
pub fn cpu(pid: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let (_, fields) = stat.rsplit_once(") ").context("no fields")?;
    let times = fields.split(' ').skip(11).take(2);
    let ticks: u64 = times.map(str::parse::<u64>).sum::<Result<_, _>>()?;
    let second = u32::try_from(rustix::param::clock_ticks_per_second())?;
    Ok(Duration::from_secs(ticks) / second)
}
