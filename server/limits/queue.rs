//! A queue in which addresses take turns, so that nobody waits behind all of another's work.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::{Address, Capacity, Full};

/// Each address has a line of its own. The next to go is the first in the line of the address that
/// has been [charged](Self::charge) the least time, so one long job counts as many short ones.
pub(crate) struct FairQueue<T> {
    capacity: Capacity,
    /// Those that wait, and those that have lately had more time than the others.
    lines: HashMap<Address, Line<T>>,
    len: usize,
    /// What the last address to go had been charged. A newcomer starts from here, so that nobody
    /// saves time up by staying away.
    level: Duration,
    /// How many have ever joined. Between addresses that are level, it keeps the order of arrival.
    arrivals: u64,
}

struct Line<T> {
    waiting: VecDeque<(u64, T)>,
    charged: Duration,
}

impl<T> FairQueue<T> {
    pub(crate) fn new(capacity: Capacity) -> Self {
        Self {
            capacity,
            lines: HashMap::new(),
            len: 0,
            level: Duration::ZERO,
            arrivals: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn len_of(&self, address: Address) -> usize {
        self.lines.get(&address).map_or(0, |it| it.waiting.len())
    }

    /// How many addresses are waiting, apart from this one.
    pub(crate) fn others(&self, address: Address) -> usize {
        let is_waiting =
            |(other, line): &(&Address, &Line<T>)| **other != address && !line.waiting.is_empty();
        self.lines.iter().filter(is_waiting).count()
    }

    pub(crate) fn push(&mut self, address: Address, item: T) -> Result<(), Full> {
        self.capacity
            .check(address, self.len, self.len_of(address))?;
        (self.len, self.arrivals) = (self.len + 1, self.arrivals + 1);
        let arrival = self.arrivals;
        self.line(address).waiting.push_back((arrival, item));
        Ok(())
    }

    /// Takes the next to go, passing over each address whose first item is not ready.
    pub(crate) fn pop(&mut self, is_ready: impl Fn(Address, &T) -> bool) -> Option<(Address, T)> {
        let place = |(&address, line): (&Address, &Line<T>)| {
            let (arrival, item) = line.waiting.front()?;
            is_ready(address, item).then(|| ((line.charged.max(self.level), *arrival), address))
        };
        let ((level, _), address) = (self.lines.iter().filter_map(place)).min_by_key(|it| it.0)?;
        let (_, item) = self.line(address).waiting.pop_front()?;
        (self.len, self.level) = (self.len - 1, level);

        let keeps_charges = self.len > 0 && self.lines.len() <= self.capacity.in_all;
        self.lines
            .retain(|_, line| !line.waiting.is_empty() || keeps_charges && line.charged > level);
        Some((address, item))
    }

    /// Counts the time that an address's turn took. It costs nothing if nobody is waiting.
    pub(crate) fn charge(&mut self, address: Address, time: Duration) {
        if self.len > 0 {
            let level = self.level;
            let line = self.line(address);
            line.charged = line.charged.max(level) + time;
        }
    }

    /// Drops those of an address's items that nobody waits for any more.
    pub(crate) fn drop_abandoned(&mut self, address: Address, is_abandoned: impl Fn(&T) -> bool) {
        if let Some(Line { waiting, .. }) = self.lines.get_mut(&address) {
            self.len -= waiting.len();
            waiting.retain(|(_, item)| !is_abandoned(item));
            self.len += waiting.len();
        }
    }

    fn line(&mut self, address: Address) -> &mut Line<T> {
        self.lines.entry(address).or_insert_with(|| Line {
            waiting: VecDeque::new(),
            charged: Duration::ZERO,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue(in_all: usize, share: usize) -> FairQueue<u64> {
        FairQueue::new(Capacity { in_all, share })
    }

    /// Each item is the milliseconds that it takes.
    fn run_next(queue: &mut FairQueue<u64>) -> u64 {
        let (address, ms) = queue.pop(|_, _| true).unwrap();
        queue.charge(address, Duration::from_millis(ms));
        ms
    }

    #[test]
    fn a_newcomer_goes_before_a_backlog() {
        let mut queue = queue(1000, 500);
        for _ in 0..500 {
            queue.push(Address::numbered(1), 10).unwrap();
        }
        assert_eq!(queue.push(Address::numbered(1), 10), Err(Full::Share));
        run_next(&mut queue);
        queue.push(Address::numbered(2), 7).unwrap();
        assert_eq!(run_next(&mut queue), 7);
    }

    #[test]
    fn long_jobs_one_at_a_time_take_only_half_of_the_time() {
        let (mut queue, mut long_jobs) = (queue(1000, 500), 0);
        for _ in 0..300 {
            queue.push(Address::numbered(1), 5).unwrap();
        }
        while queue.len_of(Address::numbered(1)) > 0 {
            if queue.len_of(Address::numbered(2)) == 0 {
                queue.push(Address::numbered(2), 500).unwrap();
            }
            long_jobs += u64::from(run_next(&mut queue) == 500);
        }
        assert_eq!(long_jobs, 3);
    }

    #[test]
    fn it_is_bounded_in_all_and_forgets_everyone_once_it_is_empty() {
        let mut queue = queue(3, 1);
        for number in 1..=3 {
            queue
                .push(Address::numbered(number), number.into())
                .unwrap();
        }
        assert_eq!(queue.push(Address::EXEMPT, 4), Err(Full::InAll));
        assert_eq!([(); 3].map(|()| run_next(&mut queue)), [1, 2, 3]);
        assert!(queue.lines.is_empty());
    }
}
