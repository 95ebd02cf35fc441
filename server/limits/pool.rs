//! Something that is held for a while and given back, such as sockets, bytes or threads. No address
//! can hold more than its share.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::{Address, Capacity, FairQueue, Full};
use crate::system::lock;

/// Those who may wait for one pool. A school of 300 may have five tabs each come back at once.
const WAITING: Capacity = Capacity {
    in_all: 10_000,
    share: 2000,
};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(crate) struct Pool(Arc<Mutex<State>>);

struct State {
    held: Held,
    waiting: FairQueue<Waiter>,
    /// When the queue was last empty.
    queued_since: Instant,
}

struct Held {
    capacity: Capacity,
    in_all: usize,
    /// Only addresses that hold something, so the capacity bounds it.
    by_address: HashMap<Address, usize>,
}

struct Waiter {
    amount: usize,
    reply: oneshot::Sender<Permit>,
}

/// A part of a pool, which goes back when this is dropped.
pub(crate) struct Permit {
    pool: Pool,
    address: Address,
    amount: usize,
    since: Instant,
}

impl Held {
    fn check(&self, address: Address) -> Result<(), Full> {
        let own = self.by_address.get(&address).copied().unwrap_or(0);
        self.capacity.check(address, self.in_all, own)
    }

    fn add(&mut self, address: Address, amount: usize) {
        self.in_all += amount;
        *self.by_address.entry(address).or_default() += amount;
    }

    fn remove(&mut self, address: Address, amount: usize) {
        self.in_all -= amount;
        let left = self.by_address.remove(&address).unwrap_or(0) - amount;
        if left > 0 {
            self.by_address.insert(address, left);
        }
    }
}

impl Pool {
    pub(crate) fn new(capacity: Capacity) -> Self {
        let held = Held {
            capacity,
            in_all: 0,
            by_address: HashMap::new(),
        };
        Self(Arc::new(Mutex::new(State {
            held,
            waiting: FairQueue::new(WAITING),
            queued_since: Instant::now(),
        })))
    }

    pub(crate) fn held(&self) -> usize {
        lock(&self.0).held.in_all
    }

    /// Whether there has been a queue for `time`, and this address could take no more.
    pub(crate) fn is_scarce(&self, address: Address, time: Duration) -> bool {
        let state = lock(&self.0);
        state.waiting.len() > 0
            && state.queued_since.elapsed() >= time
            && state.held.check(address).is_err()
    }

    /// Takes `amount` now, or not at all.
    pub(crate) fn try_take(&self, address: Address, amount: usize) -> Result<Permit, Full> {
        let held = &mut lock(&self.0).held;
        held.check(address)?;
        Ok(self.grant(held, address, amount))
    }

    /// Waits for this address's turn, unless too many wait already or it takes too long.
    pub(crate) async fn take(&self, address: Address, amount: usize) -> Result<Permit, Full> {
        let granted = {
            let State {
                held,
                waiting,
                queued_since,
            } = &mut *lock(&self.0);
            // Whoever is waiting cannot go yet, so this passes nobody over.
            if held.check(address).is_ok() {
                return Ok(self.grant(held, address, amount));
            }
            waiting.drop_abandoned(address, |waiter| waiter.reply.is_closed());
            if waiting.len() == 0 {
                *queued_since = Instant::now();
            }
            let (reply, granted) = oneshot::channel();
            waiting.push(address, Waiter { amount, reply })?;
            granted
        };
        match timeout(LONGEST_WAIT, granted).await {
            Ok(Ok(permit)) => Ok(permit),
            _ => self.try_take(address, amount),
        }
    }

    fn grant(&self, held: &mut Held, address: Address, amount: usize) -> Permit {
        held.add(address, amount);
        Permit {
            pool: self.clone(),
            address,
            amount,
            since: Instant::now(),
        }
    }
}

impl Permit {
    /// Takes more, if this holds less than `amount` and its address may have more.
    pub(crate) fn grow_to(&mut self, amount: usize) -> Result<(), Full> {
        if amount > self.amount {
            lock(&self.pool.0).held.check(self.address)?;
            self.resize(amount);
        }
        Ok(())
    }

    /// Corrects an estimate, once the real amount is known.
    pub(crate) fn resize(&mut self, amount: usize) {
        let mut granted = Vec::new();
        {
            let State { held, waiting, .. } = &mut *lock(&self.pool.0);
            held.add(self.address, amount);
            held.remove(self.address, mem::replace(&mut self.amount, amount));
            let since = mem::replace(&mut self.since, Instant::now());
            waiting.charge(self.address, since.elapsed());
            while let Some((address, waiter)) = waiting.pop(|next, _| held.check(next).is_ok()) {
                if !waiter.reply.is_closed() {
                    granted.push((waiter.reply, self.pool.grant(held, address, waiter.amount)));
                }
            }
        }
        // Outside the lock, because a permit that nobody takes is dropped here.
        for (reply, permit) in granted {
            let _ = reply.send(permit);
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn permits_are_limited_and_come_back() {
        let pool = Pool::new(Capacity {
            in_all: 20,
            share: 10,
        });
        let [one, two, three] = [1, 2, 3].map(Address::numbered);
        let mut first = pool.try_take(one, 4).unwrap();
        first.grow_to(10).unwrap();
        assert_eq!(first.grow_to(11), Err(Full::Share));
        assert_eq!(pool.try_take(one, 1).err(), Some(Full::Share));
        let second = pool.try_take(two, 15).unwrap();
        assert_eq!(pool.try_take(three, 1).err(), Some(Full::InAll));

        drop((first, second));
        assert_eq!((pool.held(), lock(&pool.0).held.by_address.len()), (0, 0));
    }

    #[tokio::test]
    async fn an_address_waits_for_its_own_share_and_holds_up_no_other() {
        let pool = Pool::new(Capacity {
            in_all: 2,
            share: 1,
        });
        let [greedy, other] = [1, 2].map(Address::numbered);
        let first = pool.try_take(greedy, 1).unwrap();
        assert!(pool.take(greedy, 1).now_or_never().is_none());
        let mut third = pin!(pool.take(greedy, 1));
        assert!(third.as_mut().now_or_never().is_none());
        assert!(pool.take(other, 1).now_or_never().unwrap().is_ok());

        drop(first);
        let third = third.now_or_never().unwrap();
        assert_eq!((third.is_ok(), pool.held()), (true, 1));
    }
}
