//! What keeps the module that browsers download small. The standard sort is kilobytes of code for
//! each use, and so is a JSON parser for each type.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Collects a map by inserting its entries. `collect` would sort them first.
pub(crate) fn map_of<M: Default + Extend<E>, E>(entries: impl Iterator<Item = E>) -> M {
    let mut map = M::default();
    map.extend(entries);
    map
}

/// Sorts a position's few actions, and keeps the order of equals.
pub(crate) fn sorted<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        all.insert(all.partition_point(|other| key(other) <= key(&item)), item);
    }
    all
}

/// Reads JSON that ships in the binary. It goes through a `Value`, whose parser is there already.
pub(crate) fn read_shipped<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    T::deserialize(&serde_json::from_str::<Value>(json)?)
}
