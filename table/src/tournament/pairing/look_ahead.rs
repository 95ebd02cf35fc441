//! Searches for a Swiss round after which the rounds that are left can be paired lawfully too.
//!
//! The absolute criteria do not depend on who wins, so whole schedules can be tried in advance.
//! Only the first round of one is used. The search tries the cheapest matching first, and gives up
//! its lowest boards before its highest.

use siembra_core::Side;

use super::{Field, Openings, Pair, PlayerId};

/// The pairs that one search may try. A dead end needs nearly as many rounds as players, so a
/// large field finds a schedule at once.
const STEPS: u32 = 20_000;

/// Places in the field, as bits. A field of more has too few rounds for its size to meet a dead end.
type Places = u64;

/// What the round would be without looking ahead.
#[derive(Clone, Copy)]
pub(super) struct Wishes<'a> {
    /// The cheapest matching.
    pub(super) mates: &'a [usize],
    pub(super) cost: &'a dyn Fn(PlayerId, Option<PlayerId>) -> i64,
    pub(super) do_openings_matter: bool,
}

struct Search<'a> {
    /// For each place, the others in the order in which to try them. The last place may be the bye.
    order: &'a [Vec<usize>],
    /// For each place, those that it may yet be paired with.
    may_meet: Vec<Places>,
    /// For each player. It is empty if openings are not heeded.
    openings: Vec<Openings>,
    /// South's and north's places in each game so far, round after round.
    games: Vec<(usize, usize)>,
    steps_left: u32,
}

/// `None` if the field is too large, or if even this round must break a rule.
pub(super) fn first_round(
    field: &Field,
    players: &[PlayerId],
    rounds: u16,
    wishes: Wishes,
) -> Option<Vec<Pair>> {
    let size = wishes.mates.len();
    if size > Places::BITS as usize {
        return None;
    }
    let pair_at = |one: usize, other: usize| {
        (
            players[one.min(other)],
            players.get(one.max(other)).copied(),
        )
    };
    let others = |place: usize| (0..size).filter(move |&other| other != place);
    let order = (0..size).map(|place| {
        let mut others: Vec<_> = others(place).collect();
        others.sort_by_cached_key(|&other| {
            let (first, second) = pair_at(place, other);
            (other != wishes.mates[place], (wishes.cost)(first, second))
        });
        others
    });
    let order: Vec<_> = order.collect();
    let may_meet = |may_repeat_unplayed: bool| -> Vec<Places> {
        let is_lawful = |(one, other): (PlayerId, Option<PlayerId>)| match other {
            None => field.of(one).byes == 0 && !field.of(one).has_won_by_forfeit,
            Some(other) if may_repeat_unplayed => !field.of(one).played.contains(&other),
            Some(other) => !field.have_met(one, other),
        };
        let places = |place| others(place).filter(move |&other| is_lawful(pair_at(place, other)));
        (0..size)
            .map(|place| places(place).map(|other| 1 << other).sum())
            .collect()
    };
    let openings = players.iter().map(|&player| field.of(player).openings);
    let openings: Vec<_> = openings.filter(|_| wishes.do_openings_matter).collect();

    // From the most that could be hoped for to the least.
    let (unpaired, unplayed) = (may_meet(false), may_meet(true));
    let aims = [
        (&unpaired, &openings[..]),
        (&unplayed, &openings),
        (&unplayed, &[]),
    ];
    let games = (1..=u32::from(rounds)).rev().find_map(|rounds| {
        aims.iter().find_map(|&(may_meet, openings)| {
            let mut search = Search {
                order: &order,
                may_meet: may_meet.clone(),
                openings: openings.to_vec(),
                games: Vec::new(),
                steps_left: STEPS,
            };
            search
                .fill_rounds(rounds)
                .then_some((search.games, !openings.is_empty()))
        })
    });
    let (games, is_seated) = games?;
    let pair = |&(south, north): &(usize, usize)| match pair_at(south, north) {
        (_, Some(_)) if is_seated => Pair {
            south: players[south],
            north: Some(players[north]),
        },
        (one, other) => field.seat(one, other),
    };
    Some(games.iter().take(size / 2).map(pair).collect())
}

impl Search<'_> {
    fn fill_rounds(&mut self, rounds: u32) -> bool {
        let everyone = Places::MAX >> (Places::BITS as usize - self.order.len());
        let has_enough = |others: &Places| others.count_ones() >= rounds;
        rounds == 0 || self.may_meet.iter().all(has_enough) && self.fill_round(everyone, rounds)
    }

    /// Pairs the `unpaired` places, and then all of the other `rounds`.
    fn fill_round(&mut self, unpaired: Places, rounds: u32) -> bool {
        if unpaired == 0 {
            return self.fill_rounds(rounds - 1);
        }
        let one = self.next_to_pair(unpaired);
        for &other in &self.order[one] {
            if self.choices(one, unpaired) & 1 << other == 0 {
                continue;
            }
            for game in self.seatings(one, other) {
                if self.steps_left == 0 {
                    return false;
                }
                self.steps_left -= 1;
                if self.try_game(game, unpaired & !(1 << one | 1 << other), rounds) {
                    return true;
                }
            }
        }
        false
    }

    fn choices(&self, place: usize, unpaired: Places) -> Places {
        self.may_meet[place] & unpaired
    }

    /// The leader, in the round that is to be played. In the others it is whoever has the fewest
    /// choices, which finds a dead end soonest.
    fn next_to_pair(&self, unpaired: Places) -> usize {
        let is_first_round = self.games.len() < self.order.len() / 2;
        let places = (0..self.order.len()).filter(|place| unpaired & 1 << place != 0);
        let urgency = |&place: &usize| match self.choices(place, unpaired).count_ones() {
            1.. if is_first_round => 1,
            choices => choices,
        };
        places.min_by_key(urgency).unwrap_or_default()
    }

    /// The lawful ways to seat two players, the fairer first.
    fn seatings(&self, one: usize, other: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (Some(&first), Some(&second)) = (self.openings.get(one), self.openings.get(other))
        else {
            return [Some((one, other)), None].into_iter().flatten();
        };
        let is_lawful = |south: Openings, north: Openings| {
            south.allows(Side::South) && north.allows(Side::North)
        };
        let mut both = [
            is_lawful(first, second).then_some((one, other)),
            is_lawful(second, first).then_some((other, one)),
        ];
        if second.has_better_claim_than(first) {
            both.reverse();
        }
        both.into_iter().flatten()
    }

    /// Leaves the game in the schedule only if the rest can then be filled.
    fn try_game(&mut self, (south, north): (usize, usize), unpaired: Places, rounds: u32) -> bool {
        let before = self
            .openings
            .get(south)
            .copied()
            .zip(self.openings.get(north).copied());
        if let Some((first, second)) = before {
            self.openings[south] = first.after(Side::South);
            self.openings[north] = second.after(Side::North);
        }
        self.toggle_meeting(south, north);
        self.games.push((south, north));
        if self.fill_round(unpaired, rounds) {
            return true;
        }
        self.games.pop();
        self.toggle_meeting(south, north);
        if let Some(before) = before {
            (self.openings[south], self.openings[north]) = before;
        }
        false
    }

    fn toggle_meeting(&mut self, one: usize, other: usize) {
        self.may_meet[one] ^= 1 << other;
        self.may_meet[other] ^= 1 << one;
    }
}
