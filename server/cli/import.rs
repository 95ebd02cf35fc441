//! `siembra import`: move from SQLite to PostgreSQL.

use std::io::{Write, stdout};
use std::path::Path;

use indicatif::ProgressBar;

use crate::store::{self, Imported};

pub(super) async fn run(file: &Path, database: &str) -> anyhow::Result<()> {
    // It draws only on a terminal.
    let bar = ProgressBar::no_length();
    let imported = store::import(file, database, |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })
    .await;
    bar.finish_and_clear();

    let Imported { rooms, damaged } = imported?;
    writeln!(stdout(), "Copied {rooms} rooms.")?;
    if damaged > 0 {
        writeln!(stdout(), "Left out {damaged} whose log has a gap.")?;
    }
    Ok(())
}
