//! What a [`Log`](crate::log::Log) folds: a pure state machine, such as a room.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::time::Timestamp;

/// Its log is one founding, then an event for each later version. Both are stored as JSON.
pub(crate) trait Machine {
    type Founding: Serialize + DeserializeOwned;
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
}
