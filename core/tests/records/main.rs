//! Records: what is written, what is read, and what is refused.

mod as_saved;
mod digits;
mod doubts;
mod mistakes;
mod ogn;
mod properties;
#[path = "../rules/strategies.rs"]
#[allow(dead_code, reason = "the tests of the rules use the rest")]
mod strategies;

use siembra_core::{Record, RecordError};

/// The record alone, whatever was doubted.
fn record_in(bytes: &[u8]) -> Result<Record, RecordError> {
    Record::read(bytes).map(|(record, _)| record)
}
