//! A first visit on a slow network. A browser must make it, so `first-view/visit.js` does.

use std::process::Stdio;

use anyhow::{Result, ensure};
use serde::Deserialize;
use tokio::process::Command;

use crate::report::Report;
use crate::rig::{ROUNDS, Rig};

#[derive(Deserialize)]
struct Visit {
    round_trips: f64,
    requests: f64,
    kb: f64,
}

pub async fn measure(rig: &Rig, report: &mut Report) -> Result<()> {
    const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/first-view/visit.js");
    let server = rig.siembra(rig.new_database()).await?;
    for _ in 0..ROUNDS {
        let mut node = Command::new("node");
        node.args([SCRIPT, &server.url]).stdout(Stdio::piped());
        let output = node.spawn()?.wait_with_output().await?;
        ensure!(output.status.success(), "the visit failed");
        let visit: Visit = serde_json::from_slice(&output.stdout)?;
        report.add("first_view_round_trips", "siembra", visit.round_trips);
        report.add("first_view_requests", "siembra", visit.requests);
        report.add("first_view_kb", "siembra", visit.kb);
    }
    Ok(())
}
