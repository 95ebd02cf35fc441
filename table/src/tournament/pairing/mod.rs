//! Who plays whom in the next round.

mod look_ahead;
mod openings;
mod round_robin;
mod swiss;

use fastrand::Rng;
use integer_blossom::min_weight_perfect_matching;

use self::openings::Openings;
use super::event::Pair;
use super::{Event, Format, GameOutcome, PlayerId, Scorecards, Tournament, index};

/// What pairing needs to know of a player's games so far.
#[derive(Default)]
struct History {
    halves: u32,
    /// The opponent in each of their games that was played.
    played: Vec<PlayerId>,
    /// The opponent in each that was not.
    not_played: Vec<PlayerId>,
    byes: u16,
    has_won_by_forfeit: bool,
    openings: Openings,
}

/// Every player's history, in the order of their numbers.
struct Field(Vec<History>);

impl Field {
    fn new(cards: &Scorecards) -> Self {
        let histories = cards.cards.iter().map(|card| {
            let mut history = History {
                halves: card.halves(),
                ..History::default()
            };
            for line in &card.lines {
                match line.opponent {
                    None => history.byes += 1,
                    Some(opponent) if line.counts_as_played() => {
                        history.played.push(opponent);
                        history.openings = history.openings.after(line.side);
                    }
                    Some(opponent) => history.not_played.push(opponent),
                }
                history.has_won_by_forfeit |=
                    line.outcome == Some(GameOutcome::Forfeited { winner: line.side });
            }
            history
        });
        Self(histories.collect())
    }

    fn of(&self, player: PlayerId) -> &History {
        &self.0[index(player)]
    }

    /// Whether they have been paired, whatever came of it.
    fn have_met(&self, one: PlayerId, other: PlayerId) -> bool {
        self.of(one).played.contains(&other) || self.of(one).not_played.contains(&other)
    }

    /// `one` opens unless `other` has the better claim.
    fn seat(&self, one: PlayerId, other: Option<PlayerId>) -> Pair {
        match other {
            Some(other)
                if self
                    .of(other)
                    .openings
                    .has_better_claim_than(self.of(one).openings) =>
            {
                Pair {
                    south: other,
                    north: Some(one),
                }
            }
            north => Pair { south: one, north },
        }
    }
}

/// The cheapest way to pair `players`, as the place of each one's opponent among them. If they are
/// odd, the place after the last is the bye, which `cost` is given as `None`.
fn cheapest(players: &[PlayerId], cost: impl Fn(PlayerId, Option<PlayerId>) -> i64) -> Vec<usize> {
    let size = players.len().next_multiple_of(2);
    let mut costs = vec![0; size * size];
    for (row, &one) in players.iter().enumerate() {
        for column in row + 1..size {
            costs[row * size + column] = cost(one, players.get(column).copied());
        }
    }
    min_weight_perfect_matching(&costs, size)
}

/// The pairs that [`cheapest`] has found.
fn pairs_of(
    players: &[PlayerId],
    mates: &[usize],
) -> impl Iterator<Item = (PlayerId, Option<PlayerId>)> {
    let places = mates
        .iter()
        .enumerate()
        .filter(|(place, mate)| place < mate);
    places.map(|(place, &mate)| (players[place], players.get(mate).copied()))
}

impl Tournament {
    pub(super) fn pair(&self) -> Event {
        let (field, (format, rounds)) = (Field::new(&self.games_by_player()), self.schedule());
        // The lot settles all that the rules leave open, which in round 1 is everything.
        let (mut players, resting) = self.ready_and_resting();
        Rng::with_seed(self.id().seed()).shuffle(&mut players);
        let (mut pairs, rounds) = match format {
            Format::Swiss => (
                swiss::pair(
                    &field,
                    players,
                    rounds - self.round(),
                    self.games_a_pair() == 1,
                ),
                rounds,
            ),
            Format::RoundRobin => self.pair_all_with_all(&field, &players),
        };
        if pairs.is_empty() {
            return Event::Finished;
        }
        pairs.sort_by_key(|pair| pair.north.is_none());
        Event::Paired {
            format,
            rounds,
            pairs,
            reports_rooms: true,
            resting,
        }
    }
}
