//! What the tests share. A [`Room`] is only ids and a token, so it outlives the [`Server`] that
//! made it and works on any server that has the same [`Database`].

mod database;
mod http;
mod postgres;
mod server;
mod socket;
mod table;
mod tournament;

use std::time::Duration;

pub use database::Database;
pub use http::{Answer, Room, text};
pub use server::{Server, refusal, siembra};
pub use socket::Socket;
pub use table::{Table, any_legal_pit, kalah, kalah_last_move, number, pallankuzhi};
pub use tournament::Tournament;

/// Only turns a hang into a failure, so it is far longer than anything should take.
const PATIENCE: Duration = Duration::from_secs(45);

/// Waits for `future`, and fails the test by naming `what` if it never comes.
pub async fn within<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

/// One field of each item in a list.
pub fn column(list: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[field].clone()).collect()
}
