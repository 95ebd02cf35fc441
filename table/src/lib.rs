//! All that happens at a Siembra table and needs nothing from outside: rooms and tournaments as
//! [`Machine`]s over a log, the [`protocol`] that shows them, and the [`answers`] that need no store.
//!
//! It has no I/O, clock or hidden randomness. Whoever runs it passes in the time and any chance,
//! stores the events that it decides on, and carries its messages.

#![expect(
    missing_docs,
    reason = "comments on these types go into the OpenAPI document, so only what needs saying has one"
)]

pub mod answers;
mod error;
pub mod ids;
pub mod json;
mod machine;
pub mod protocol;
pub mod room;
#[cfg(any(test, feature = "samples"))]
pub mod samples;
pub mod time;
pub mod tournament;

pub use error::{Error, Result};
pub use machine::{LogKind, Machine, Unreadable, read_entry, read_entry_from};
