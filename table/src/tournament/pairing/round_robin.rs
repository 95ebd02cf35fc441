//! All play all: Berger's tables while they hold, and otherwise those who have yet to meet.

use super::{Field, Pair, PlayerId, Tournament, cheapest, pairs_of};
use crate::room::Status;
use crate::tournament::{Format, count};

/// In a round that catches up, each cost outweighs all that come after it.
const SITS_OUT: i64 = 1 << 50;
/// Times the square of the games that whoever sits out has left, since those set the number of rounds.
const FALLS_BEHIND: i64 = 1 << 24;
const UNFAIR_OPENINGS: i64 = 1 << 16;

/// Berger's circle. The last place stands still while the others turn, and `None` is the bye.
struct Circle(Vec<Option<PlayerId>>);

impl Circle {
    /// The rounds in which all meet.
    fn rounds(&self) -> usize {
        self.0.len() - 1
    }

    /// South's and north's places on each board of a round, which counts from 0. Each player's
    /// openings alternate.
    fn boards(&self, round: usize) -> impl Iterator<Item = [usize; 2]> + use<> {
        let turning = self.rounds();
        (0..self.0.len() / 2).map(move |step| {
            let ahead = (round + step) % turning;
            let (behind, parity) = match step {
                0 => (turning, round),
                _ => ((round + turning - step) % turning, step),
            };
            if parity % 2 == 1 {
                [ahead, behind]
            } else {
                [behind, ahead]
            }
        })
    }
}

impl Tournament {
    /// The next round, and the number of rounds as it then stands. `players` are in the order of the lot.
    pub(super) fn pair_all_with_all(
        &self,
        field: &Field,
        players: &[PlayerId],
    ) -> (Vec<Pair>, u16) {
        let mut circle = self.circle(players);
        // A leaver's place is then a bye's.
        let mut has_gaps = false;
        for place in &mut circle.0 {
            has_gaps |= place.take_if(|it| !players.contains(it)).is_some();
        }
        let (pairs, rounds) = if self.is_on_course(&circle, field, players) {
            (self.turn(&circle, field, has_gaps), count(circle.rounds()))
        } else {
            let (pairs, more) = catch_up(field, players);
            (pairs, self.round() + 1 + more)
        };
        (pairs, rounds.min(self.plan.rounds.unwrap_or(u16::MAX)))
    }

    /// Whether a player who is brought back during the last round has someone left to meet.
    pub(crate) fn lacks_a_round_for(&self, player: PlayerId) -> bool {
        let may_go_on = self.schedule().0 == Format::RoundRobin
            && self.status() == Status::Playing
            && !self.was_finished_early
            && self.plan.rounds.is_none_or(|rounds| self.round() < rounds);
        may_go_on && self.is_last_round() && {
            let cards = self.games_by_player();
            let mut others = self.active().filter(|it| it.id != player && !it.is_resting);
            others.any(|other| !cards.of(player).has_met(other.id))
        }
    }

    /// The lot gives the places, and the boards of round 1 then show what they are.
    fn circle(&self, players: &[PlayerId]) -> Circle {
        let Some(games) = self.rounds.first() else {
            let mut places: Vec<_> = players.iter().copied().map(Some).collect();
            places.resize(players.len().next_multiple_of(2), None);
            return Circle(places);
        };
        let mut games: Vec<_> = games.iter().filter(|game| !game.is_second).collect();
        // The bye is listed last, but was the first board.
        games.sort_by_key(|game| game.north.is_some());
        let mut circle = Circle(vec![None; 2 * games.len()]);
        for ([south, north], game) in circle.boards(0).zip(games) {
            (circle.0[south], circle.0[north]) = match game.north {
                Some(_) => (Some(game.south), game.north),
                None => (None, Some(game.south)),
            };
        }
        circle
    }

    /// Whether the circle's rounds to come hold just the pairs that have yet to meet.
    fn is_on_course(&self, circle: &Circle, field: &Field, players: &[PlayerId]) -> bool {
        let is_as_planned = |round: usize| {
            let mut pairs = circle
                .boards(round)
                .filter_map(|[south, north]| circle.0[south].zip(circle.0[north]));
            pairs.all(|(one, other)| field.have_met(one, other) == (round < self.rounds.len()))
        };
        self.rounds.len() < circle.rounds()
            && players
                .iter()
                .all(|&player| circle.0.contains(&Some(player)))
            && (0..circle.rounds()).all(is_as_planned)
    }

    /// Whoever would have met a leaver has a bye.
    fn turn(&self, circle: &Circle, field: &Field, has_gaps: bool) -> Vec<Pair> {
        let pair = |places: [usize; 2]| match places.map(|place| circle.0[place]) {
            // Byes in place of games can put the alternation out.
            [Some(one), Some(other)] if has_gaps => Some(field.seat(one, Some(other))),
            [Some(south), north] | [north @ None, Some(south)] => Some(Pair { south, north }),
            [None, None] => None,
        };
        circle.boards(self.rounds.len()).filter_map(pair).collect()
    }
}

/// Pairs those who have yet to meet, and first those who have the most left to play. The rest have
/// byes. Also gives the fewest rounds that must follow.
fn catch_up(field: &Field, players: &[PlayerId]) -> (Vec<Pair>, u16) {
    let unmet = |one: PlayerId| {
        let is_unmet = |&&other: &&PlayerId| other != one && !field.have_met(one, other);
        count(players.iter().filter(is_unmet).count())
    };
    let left: std::collections::HashMap<_, _> = players.iter().map(|&it| (it, unmet(it))).collect();
    let sits_out = |player| FALLS_BEHIND * i64::from(left[&player]).pow(2);
    let mates = cheapest(players, |one, other| match other {
        Some(other) if !field.have_met(one, other) => {
            let (first, second) = (field.of(one).openings, field.of(other).openings);
            UNFAIR_OPENINGS * i64::from(!first.can_face(second)) + first.clash(second).pow(3)
        }
        _ => SITS_OUT + sits_out(one) + other.map_or(0, sits_out),
    });
    let (mut pairs, mut more) = (Vec::new(), 0);
    for (one, other) in pairs_of(players, &mates) {
        let opponent = other.filter(|&other| !field.have_met(one, other));
        pairs.push(field.seat(one, opponent));
        pairs.extend(
            other
                .filter(|_| opponent.is_none())
                .map(|other| field.seat(other, None)),
        );
        let most_left = left[&one].max(other.map_or(0, |other| left[&other]));
        more = more.max(most_left - u16::from(opponent.is_some()));
    }
    if pairs.iter().all(|pair| pair.north.is_none()) {
        pairs.clear();
    }
    (pairs, more)
}
