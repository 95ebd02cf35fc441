//! The log under a machine that is no room.

use siembra_table::LogKind;

use siembra_table::time::Uptime;

use super::*;
use crate::system::random;

/// The founding is its first number, and each event another.
struct Sum(Vec<u64>);

impl Machine for Sum {
    const KIND: LogKind = LogKind::Room;

    type Founding = u64;
    type Event = u64;
    type News = u64;

    fn new(first: u64, _: Timestamp) -> Self {
        Self(vec![first])
    }

    fn apply(&mut self, number: u64, _: Timestamp) {
        self.0.push(number);
    }

    fn version(&self) -> u64 {
        self.0.len() as u64
    }

    fn news(&self, number: &u64) -> u64 {
        *number
    }

    fn has_started_with(&self, _: &u64) -> bool {
        true
    }

    fn wake_at(&self) -> Option<Uptime> {
        None
    }

    fn wake_at_with(&self, _: &Self::Event) -> Option<Uptime> {
        None
    }
}

#[tokio::test]
async fn a_log_that_is_behind_tells_what_it_missed_and_decides_again() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("sums.db");
    let store = crate::store::open(path.to_str().unwrap()).await.unwrap();
    let id = random::room_id().watch_id();
    let begun = Log::<Sum>::begin(&*store, id, (Timestamp::now(), &3)).await;
    assert_eq!(begun.unwrap(), Appended::Stored);
    let load = async || Log::<Sum>::load(&store, id).await.unwrap();
    let (mut early, mut late) = (load().await, load().await);

    let (double, mut told) = (|sum: &Sum| Ok(Some(sum.0.iter().sum())), Vec::new());
    assert!(early.commit(double, |_: &Sum, _, _| {}).await.unwrap());
    let tell = |_: &Sum, before, news| told.push((before, news));
    assert!(late.commit(double, tell).await.unwrap());

    assert_eq!(told, [(1, 3), (2, 6)]);
    assert_eq!(load().await.state().0, [3, 3, 6]);
}
