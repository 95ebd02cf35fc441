//! A limit on how many of something are held at once, in all and by each address.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;

pub(crate) struct Occupancy {
    max_in_all: usize,
    max_each: usize,
    in_all: AtomicUsize,
    /// Only addresses that hold something, so `max_in_all` bounds it.
    by_address: DashMap<IpAddr, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Full {
    InAll,
    ForAddress,
}

/// One permit, held until it is dropped.
pub(crate) struct Permit {
    occupancy: Arc<Occupancy>,
    address: Option<IpAddr>,
}

impl Occupancy {
    pub(super) fn new(max_in_all: usize, max_each: usize) -> Arc<Self> {
        Arc::new(Self {
            max_in_all,
            max_each,
            in_all: AtomicUsize::new(0),
            by_address: DashMap::new(),
        })
    }

    pub(super) fn held(&self) -> usize {
        self.in_all.load(Relaxed)
    }

    /// Without an `address`, only the limit in all applies.
    pub(super) fn enter(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Permit, Full> {
        let in_all = self.in_all.fetch_add(1, Relaxed) + 1;
        let by_address = address.map_or(0, |address| {
            let mut held = self.by_address.entry(address).or_default();
            *held += 1;
            *held
        });
        // On a refusal, dropping the permit takes both counts back.
        let permit = Permit {
            occupancy: self.clone(),
            address,
        };
        if in_all > self.max_in_all {
            Err(Full::InAll)
        } else if by_address > self.max_each {
            Err(Full::ForAddress)
        } else {
            Ok(permit)
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.occupancy.in_all.fetch_sub(1, Relaxed);
        if let Some(address) = &self.address {
            self.occupancy.by_address.remove_if_mut(address, |_, held| {
                *held -= 1;
                *held == 0
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn permits_are_limited_and_come_back() {
        let occupancy = Occupancy::new(2, 1);
        let [one, two, three] = [1, 2, 3].map(|n| Some(IpAddr::from([192, 0, 2, n])));
        let first = occupancy.enter(one).unwrap();
        assert_eq!(occupancy.enter(one).err(), Some(Full::ForAddress));
        let second = occupancy.enter(two).unwrap();
        assert_eq!(occupancy.enter(three).err(), Some(Full::InAll));

        drop((first, second));
        assert_eq!((occupancy.held(), occupancy.by_address.len()), (0, 0));
    }
}
