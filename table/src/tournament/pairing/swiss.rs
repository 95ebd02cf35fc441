//! A Swiss round: the matching of least cost, unless that would leave a later round with no lawful pairing.

use std::cmp::Reverse;

use super::{Field, Pair, PlayerId, cheapest, look_ahead, pairs_of};

// Each cost outweighs all that come after it. The first four are FIDE's absolute criteria.
const REPEATED_PAIR: i64 = 1 << 52;
const REPEATED_BYE: i64 = 1 << 48;
const BYE_AFTER_FORFEIT: i64 = 1 << 46;
const UNFAIR_OPENINGS: i64 = 1 << 40;
/// FIDE lets two meet again whose game was not played, but a new opponent is more welcome.
const PAIRED_BEFORE: i64 = 1 << 34;
/// Times the square of the gap in half points.
const SCORE_GAP: i64 = 1 << 12;
/// Times the cube of [`Openings::clash`](super::Openings::clash).
const SAME_OPENINGS: i64 = 1 << 10;

/// `None` is the bye.
fn cost(field: &Field, one: PlayerId, other: Option<PlayerId>) -> i64 {
    let first = field.of(one);
    let Some(other) = other else {
        return REPEATED_BYE * i64::from(first.byes)
            + BYE_AFTER_FORFEIT * i64::from(first.has_won_by_forfeit)
            + 2 * SCORE_GAP * i64::from(first.halves).pow(2);
    };
    let second = field.of(other);
    let repeats: i64 = first.played.iter().map(|&it| i64::from(it == other)).sum();
    let gap = i64::from(first.halves.abs_diff(second.halves));
    REPEATED_PAIR * repeats
        + UNFAIR_OPENINGS * i64::from(!first.openings.can_face(second.openings))
        + PAIRED_BEFORE * i64::from(first.not_played.contains(&other))
        + SCORE_GAP * gap * gap
        + SAME_OPENINGS * first.openings.clash(second.openings).pow(3)
}

/// `rounds` is how many are left, this one included. Openings do not matter where pairs play twice.
pub(super) fn pair(
    field: &Field,
    mut players: Vec<PlayerId>,
    rounds: u16,
    do_openings_matter: bool,
) -> Vec<Pair> {
    players.sort_by_key(|&player| Reverse(field.of(player).halves));
    let cost = |one, other| cost(field, one, other);
    let mates = cheapest(&players, cost);
    let wishes = look_ahead::Wishes {
        mates: &mates,
        cost: &cost,
        do_openings_matter,
    };
    look_ahead::first_round(field, &players, rounds, wishes).unwrap_or_else(|| {
        let pairs = pairs_of(&players, &mates);
        pairs.map(|(one, other)| field.seat(one, other)).collect()
    })
}
