//! A pure state machine over a log, such as a room or a tournament, and how its entries are read.

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize};

use crate::ids::WatchId;
use crate::time::{Timestamp, Uptime};

/// Which machine a log is for. The store keeps this beside it, by its [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogKind {
    Room,
    Tournament,
}

impl LogKind {
    pub const ALL: [Self; 2] = [Self::Room, Self::Tournament];

    pub fn name(self) -> &'static str {
        match self {
            Self::Room => "room",
            Self::Tournament => "tournament",
        }
    }

    /// Where the store keeps the log of this kind that has this watch id.
    pub fn log_id(self, id: WatchId) -> WatchId {
        match self {
            Self::Room => id,
            Self::Tournament => id.of_tournament(),
        }
    }
}

/// Its log is one founding, then an event for each later version. Both are stored as JSON.
pub trait Machine {
    const KIND: LogKind;

    type Founding: Clone + Serialize + DeserializeOwned;
    type Event: Serialize + DeserializeOwned;

    /// What those who are looking on are told of an event, besides the new state. It is not stored.
    type News: Default;

    /// The state at version 1.
    fn new(founding: Self::Founding, at: Timestamp) -> Self;

    /// Folds in a stored event, and raises the version by one. It runs no rules and cannot fail.
    fn apply(&mut self, event: Self::Event, at: Timestamp);

    fn version(&self) -> u64;

    /// The news of an event that is about to be applied.
    fn news(&self, event: &Self::Event) -> Self::News;

    /// Whether, with `event`, it has been used and not merely made. If not, it expires sooner.
    fn has_started_with(&self, event: &Self::Event) -> bool;

    /// When it will have something to do although nobody has it open. The store keeps this with each entry.
    fn wake_at(&self) -> Option<Uptime>;

    /// What [`Self::wake_at`] will be once `event` is applied.
    fn wake_at_with(&self, event: &Self::Event) -> Option<Uptime>;
}

/// Why an entry of a log cannot be read.
pub enum Unreadable {
    /// It has a field or a variant that this release does not know, and which this names.
    TooNew(String),
    Damaged {
        column: usize,
    },
}

/// Refuses a field that it does not know, at any depth. To pass over one could be to play on by
/// other rules.
pub fn read_entry<T: DeserializeOwned>(json: &str) -> Result<T, Unreadable> {
    let mut json = serde_json::Deserializer::from_str(json);
    let entry = read_entry_from(&mut json)?;
    json.end().map_err(Unreadable::from).map(|()| entry)
}

/// As [`read_entry`], from JSON in any form.
pub fn read_entry_from<'a, T: DeserializeOwned>(
    json: impl Deserializer<'a, Error = serde_json::Error>,
) -> Result<T, Unreadable> {
    let mut ignored = None;
    // As one type, so that the code that reads a position is made once, and not once for each `T`.
    let note: &mut dyn FnMut(serde_ignored::Path) = &mut |path| ignored = Some(path.to_string());
    let entry = serde_ignored::deserialize(json, note)?;
    ignored.map_or(Ok(entry), |path| {
        let field = path.rsplit('.').next().unwrap_or_default();
        Err(Unreadable::TooNew(format!("field `{field}`")))
    })
}

impl From<serde_json::Error> for Unreadable {
    fn from(error: serde_json::Error) -> Self {
        // No other part of the error is passed on, since it may quote what people wrote.
        let (text, column) = (error.to_string(), error.column());
        let unknown = text
            .strip_prefix("unknown ")
            .and_then(|it| it.split_once(','));
        unknown.map_or(Self::Damaged { column }, |(name, _)| {
            Self::TooNew(name.into())
        })
    }
}
