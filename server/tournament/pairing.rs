//! Who plays whom in the next round.

use std::cmp::Reverse;

use integer_blossom::min_weight_perfect_matching;

use super::event::Pair;
use super::standings::{Tally, index};
use super::{Event, Format, PlayerId, Tournament, count};

/// A Swiss round is the matching of least cost. Each of these outweighs all that come after it.
const REPEATED_PAIR: i64 = 1 << 50;
const REPEATED_BYE: i64 = 1 << 45;
/// One of the two would open three games more, or fewer, than they have not.
const UNFAIR_OPENINGS: i64 = 1 << 36;
/// Times the square of the gap in half points.
const SCORE_GAP: i64 = 1 << 12;
/// Both are due to open, or both are not.
const SAME_OPENINGS: i64 = 1 << 10;

struct Field(Vec<Tally>);

impl Field {
    fn of(&self, player: PlayerId) -> &Tally {
        &self.0[index(player)]
    }

    fn meetings(&self, one: PlayerId, other: PlayerId) -> i64 {
        count(
            self.of(one)
                .opponents
                .iter()
                .filter(|&&met| met == other)
                .count(),
        )
        .into()
    }

    /// `None` is the bye.
    fn swiss_cost(&self, one: PlayerId, other: Option<PlayerId>) -> i64 {
        let first = self.of(one);
        let Some(other) = other else {
            return REPEATED_BYE * i64::from(first.byes)
                + 2 * SCORE_GAP * i64::from(first.halves).pow(2);
        };
        let second = self.of(other);
        let gap = i64::from(first.halves.abs_diff(second.halves));
        REPEATED_PAIR * self.meetings(one, other)
            + self.openings_cost(one, other)
            + SCORE_GAP * gap * gap
    }

    fn openings_cost(&self, one: PlayerId, other: PlayerId) -> i64 {
        match self.of(one).openings * self.of(other).openings {
            ..=0 => 0,
            product @ 1..4 => SAME_OPENINGS * i64::from(product).pow(3),
            4.. => UNFAIR_OPENINGS,
        }
    }

    /// Whoever has opened less opens, and then whoever did not open last.
    fn seat(&self, one: PlayerId, other: Option<PlayerId>) -> Pair {
        let claim = |player| (self.of(player).openings, self.of(player).opened_last);
        match other {
            Some(other) if claim(other) < claim(one) => Pair {
                south: other,
                north: Some(one),
            },
            north => Pair { south: one, north },
        }
    }

    /// The cheapest way to pair `players`, with a bye if they are odd.
    fn cheapest(
        &self,
        players: &[PlayerId],
        cost: impl Fn(PlayerId, Option<PlayerId>) -> i64,
    ) -> Vec<Pair> {
        let size = players.len().next_multiple_of(2);
        let mut costs = vec![0; size * size];
        for (row, &one) in players.iter().enumerate() {
            for column in row + 1..size {
                costs[row * size + column] = cost(one, players.get(column).copied());
            }
        }
        let mates = min_weight_perfect_matching(&costs, size)
            .into_iter()
            .enumerate();
        let pairs = mates.filter(|(row, mate)| row < mate);
        pairs
            .map(|(row, mate)| self.seat(players[row], players.get(mate).copied()))
            .collect()
    }
}

impl Tournament {
    pub(super) fn pair(&self) -> Event {
        let (field, (format, mut rounds)) = (Field(self.tallies()), self.schedule());
        let mut players: Vec<_> = self.active().map(|player| player.id).collect();
        players.sort_by_key(|&player| Reverse(field.of(player).halves));
        let mut pairs = match format {
            Format::Swiss => field.cheapest(&players, |one, other| field.swiss_cost(one, other)),
            Format::RoundRobin => {
                if let Some(pairs) = self.turn_of_the_circle(&field) {
                    pairs
                } else {
                    let (pairs, more) = catch_up(&field, &players);
                    rounds = (self.round() + 1 + more).min(self.plan.rounds.unwrap_or(u16::MAX));
                    pairs
                }
            }
        };
        if pairs.is_empty() {
            return Event::Finished;
        }
        pairs.sort_by_key(|pair| pair.north.is_none());
        Event::Paired {
            format,
            rounds,
            pairs,
        }
    }

    /// Berger's tables, in which each player's openings alternate. They hold only for the players
    /// of the first round, and give a bye in place of anyone who has left since.
    fn turn_of_the_circle(&self, field: &Field) -> Option<Vec<Pair>> {
        let mut places: Vec<_> = match self.rounds.first() {
            None => self.active().map(|player| Some(player.id)).collect(),
            Some(games) => {
                let firsts = games.iter().filter(|game| !game.is_second);
                firsts
                    .flat_map(|game| [Some(game.south), game.north])
                    .flatten()
                    .map(Some)
                    .collect()
            }
        };
        places.sort_unstable();
        if self.has_latecomers()
            || self
                .active()
                .any(|player| !places.contains(&Some(player.id)))
        {
            return None;
        }
        places.resize(places.len().next_multiple_of(2), None);
        let (turning, round) = (places.len() - 1, self.rounds.len());
        let present = |place: usize| {
            places[place].filter(|&it| self.player(it).is_some_and(|it| !it.has_left))
        };
        let has_gaps = self.active().count() < places.iter().flatten().count();
        let pair = |step: usize| {
            let ahead = (round + step) % turning;
            let (behind, parity) = match step {
                0 => (turning, round),
                _ => ((round + turning - step) % turning, step),
            };
            let (south, north) = if parity % 2 == 1 {
                (ahead, behind)
            } else {
                (behind, ahead)
            };
            match (present(south), present(north)) {
                // Byes in place of games can put the alternation out.
                (Some(one), Some(other)) if has_gaps => Some(field.seat(one, Some(other))),
                (Some(south), north) | (north @ None, Some(south)) => Some(Pair { south, north }),
                (None, None) => None,
            }
        };
        Some((0..places.len() / 2).filter_map(pair).collect())
    }
}

/// Pairs those who have yet to meet, and first those who have the most left to play. Also gives
/// the fewest rounds that must follow.
fn catch_up(field: &Field, players: &[PlayerId]) -> (Vec<Pair>, u16) {
    let unmet = |one: PlayerId| {
        let is_unmet = |&&other: &&PlayerId| other != one && field.meetings(one, other) == 0;
        count(players.iter().filter(is_unmet).count())
    };
    let left: std::collections::HashMap<_, _> = players.iter().map(|&it| (it, unmet(it))).collect();
    let sits_out = |player| SAME_OPENINGS * i64::from(left[&player]).pow(2);
    let mut pairs = field.cheapest(players, |one, other| match other {
        Some(other) if field.meetings(one, other) == 0 => field.openings_cost(one, other),
        _ => UNFAIR_OPENINGS / 2 + sits_out(one) + other.map_or(0, sits_out),
    });
    pairs.retain(|pair| {
        pair.north
            .is_some_and(|north| field.meetings(pair.south, north) == 0)
    });
    let plays = |player| {
        pairs
            .iter()
            .any(|pair| pair.south == player || pair.north == Some(player))
    };
    let more = players
        .iter()
        .map(|&it| left[&it] - u16::from(plays(it)))
        .max();
    (pairs, more.unwrap_or(0))
}
