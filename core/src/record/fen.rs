//! A board as text: as our records and OGN write it, and as `PlayStrategy` does.

use super::digits;
use super::names::fold;
use super::word::fields;
use crate::{Board, Pit, Row, Side, Sides};

/// A board with as many pits as the text gives.
pub(super) fn read(text: &str) -> Option<Board> {
    counts(text).or_else(|| rows(text))
}

pub(super) fn side(text: &str) -> Option<Side> {
    match fold(text).as_str() {
        "south" | "s" => Some(Side::South),
        "north" | "n" => Some(Side::North),
        _ => None,
    }
}

fn board([south, north]: [Vec<u8>; 2], stores: [&str; 2], turn: &str) -> Option<Board> {
    let (south, north) = (Row::try_from(south).ok()?, Row::try_from(north).ok()?);
    let mut board = Board::new(Sides { south, north }, side(turn)?);
    (board.stores.south, board.stores.north) = (stores[0].parse().ok()?, stores[1].parse().ok()?);
    Some(board)
}

/// South's pits, north's, the two stores and the side to move, with dashes between.
fn counts(text: &str) -> Option<Board> {
    let [ref pits @ .., south, north, turn] = fields(text)[..] else {
        return None;
    };
    let mut pits: Vec<u8> = pits
        .iter()
        .map(|seeds| seeds.parse().ok())
        .collect::<Option<_>>()?;
    let far = pits.split_off(pits.len() / 2);
    board([pits, far], [south, north], turn)
}

/// As in `9S,t,2,1S,…/… 10 0 N 1`: north's row and south's, both from south's left, then the stores
/// and the side to move. `9S` is nine seeds, `2` is two empty pits, and `t` is a tuzdyk.
pub(super) fn rows(text: &str) -> Option<Board> {
    let (far, rest) = text.split_once('/')?;
    let [near, south, north, turn, ..] = rest.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (near, owned_by_north) = row(near.split(','))?;
    let (far, owned_by_south) = row(far.rsplit(','))?;
    let tuzdyk = owned_by_south.or(owned_by_north).map(|_| Sides {
        south: owned_by_south,
        north: owned_by_north,
    });
    let board = board([near, far], [south, north], turn)?;
    Some(Board { tuzdyk, ..board })
}

/// A row's seeds, and the tuzdyk in it.
fn row<'a>(items: impl Iterator<Item = &'a str>) -> Option<(Vec<u8>, Option<Pit>)> {
    let (mut pits, mut tuzdyk) = (Vec::new(), None);
    for item in items.map(str::trim).filter(|item| !item.is_empty()) {
        let next = digits::pit(pits.len() + 1)?;
        match item.strip_suffix(['S', 's']) {
            Some(seeds) => pits.push(seeds.parse().ok()?),
            None if item.eq_ignore_ascii_case("t") && tuzdyk.replace(next).is_none() => {
                pits.push(0);
            }
            None => pits.resize(pits.len() + usize::from(item.parse::<u8>().ok()?), 0),
        }
    }
    Some((pits, tuzdyk))
}
