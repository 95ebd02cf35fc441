//! Points and ranks. Ties go to the higher Buchholz, and then to more seeds.

use std::cmp::Reverse;

use siembra_core::Side;

use super::{Format, Player, PlayerId, Tournament, count};

/// What a player has done so far. Points are counted in halves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) halves: u32,
    /// The points of the opponent in each of their pairings.
    pub(crate) buchholz_halves: u32,
    /// In their own store, at the end of each game.
    pub(crate) seeds: u32,
    pub(super) opponents: Vec<PlayerId>,
    pub(super) byes: u32,
    /// The games that they opened, less those that they did not.
    pub(super) openings: i32,
    pub(super) opened_last: bool,
}

pub(crate) struct Standing<'a> {
    /// From 1. Players who are level in everything share one.
    pub(crate) rank: u16,
    pub(crate) player: &'a Player,
    pub(crate) tally: Tally,
}

pub(super) fn index(player: PlayerId) -> usize {
    usize::from(player).wrapping_sub(1)
}

impl Tournament {
    pub(super) fn has_latecomers(&self) -> bool {
        self.players.iter().any(|player| player.rounds_missed > 0)
    }

    /// Where all play all, a latecomer fills the place of the byes, so those are then worth nothing.
    pub(crate) fn do_byes_score(&self) -> bool {
        self.schedule().0 == Format::Swiss || !self.has_latecomers()
    }

    /// In the order of the players' numbers.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let (mut tallies, byes_score) = (
            vec![Tally::default(); self.players.len()],
            self.do_byes_score(),
        );
        for game in self.rounds.iter().flatten() {
            let Some(players) = game.players() else {
                if let Some(tally) = tallies.get_mut(index(game.south)) {
                    tally.byes += 1;
                    tally.halves += 2 * u32::from(byes_score);
                }
                continue;
            };
            for side in Side::BOTH {
                let Some(tally) = tallies.get_mut(index(players[side])) else {
                    continue;
                };
                tally
                    .opponents
                    .extend((!game.is_second).then_some(players[side.other()]));
                tally.opened_last = side == Side::South;
                tally.openings += if tally.opened_last { 1 } else { -1 };
                if let Some(result) = game.result {
                    tally.halves += result
                        .winner
                        .map_or(1, |winner| 2 * u32::from(winner == side));
                    tally.seeds += u32::from(result.seeds[side]);
                }
            }
        }
        let halves: Vec<_> = tallies.iter().map(|tally| tally.halves).collect();
        for tally in &mut tallies {
            tally.buchholz_halves = tally
                .opponents
                .iter()
                .filter_map(|&it| halves.get(index(it)))
                .sum();
        }
        tallies
    }

    /// Best first.
    pub(crate) fn standings(&self) -> Vec<Standing<'_>> {
        let merit = |tally: &Tally| Reverse((tally.halves, tally.buchholz_halves, tally.seeds));
        let mut standings: Vec<_> = (self.players.iter().zip(self.tallies()))
            .filter(|(player, _)| player.is_listed())
            .map(|(player, tally)| Standing {
                rank: 1,
                player,
                tally,
            })
            .collect();
        standings.sort_by_key(|standing| merit(&standing.tally));
        for at in 1..standings.len() {
            let is_level = merit(&standings[at].tally) == merit(&standings[at - 1].tally);
            standings[at].rank = if is_level {
                standings[at - 1].rank
            } else {
                count(at + 1)
            };
        }
        standings
    }
}
