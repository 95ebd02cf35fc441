//! A season: tournaments that follow one another with the same players.
//!
//! Each begins with a copy of the players and their totals, so it needs no other log. A result
//! that is corrected later is passed on, from each tournament to the next.

use std::cmp::Reverse;

use super::command::MAX_PLAYERS;
use super::event::{Member, Season};
use super::{Command, Founding, Player, Scorecards, Tournament, count};
use crate::ids::{JoinCode, RoomId, TokenHash};
use crate::room::{Refusal, Status, allow};

/// Ten years of a club that meets every week.
pub const LONGEST_SEASON: u16 = 520;

pub struct SeasonStanding<'a> {
    /// From 1. Players with equal points share one.
    pub rank: u16,
    pub player: &'a Player,
    pub halves: u32,
}

/// How far the totals have been passed on, as versions of the tournaments that gave them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Totals {
    /// The previous tournament's version whose totals this one has.
    pub(super) received: u64,
    /// This one's version when they last changed.
    pub(super) changed: u64,
    /// This one's version that the next has. `None` until there is a next.
    pub(super) passed_on: Option<u64>,
}

impl Tournament {
    /// Its place in its season, from 1.
    pub fn number(&self) -> u16 {
        self.founding.season.as_ref().map_or(1, |it| it.number)
    }

    /// The season's first tournament.
    pub fn first(&self) -> RoomId {
        (self.founding.season.as_ref()).map_or(self.id(), |it| it.first)
    }

    pub fn previous(&self) -> Option<RoomId> {
        self.founding.season.as_ref().map(|it| it.previous)
    }

    pub fn next(&self) -> Option<RoomId> {
        self.totals.passed_on.map(|_| self.id().of_next())
    }

    /// Every player's points over the season, in halves and in the order of their numbers.
    fn season_halves(&self, cards: &Scorecards) -> Vec<u32> {
        let total = |it: &Player| it.earlier_halves + cards.of(it.id).halves();
        self.players.iter().map(total).collect()
    }

    /// Best first.
    pub fn season(&self, cards: &Scorecards) -> Vec<SeasonStanding<'_>> {
        let totals = self.players.iter().zip(self.season_halves(cards));
        let listed = totals.filter(|(player, _)| player.is_in_season());
        let rank = 1;
        let mut table: Vec<_> = listed
            .map(|(player, halves)| SeasonStanding {
                rank,
                player,
                halves,
            })
            .collect();
        table.sort_by_key(|it| Reverse(it.halves));
        for at in 1..table.len() {
            let is_level = table[at].halves == table[at - 1].halves;
            table[at].rank = if is_level {
                table[at - 1].rank
            } else {
                count(at + 1)
            };
        }
        table
    }

    /// The next tournament, with this one's settings. Everyone is in it but those who were removed
    /// from the season, or who left it before they had played.
    pub fn founding_of_next(&self, by: TokenHash, code: JoinCode) -> Result<Founding, Refusal> {
        self.check_organiser(by)?;
        let is_over = self.status() == Status::Finished;
        allow(is_over, "the next tournament follows a finished one")?;
        let has_space = self.number() < LONGEST_SEASON;
        allow(has_space, "this season has had its most tournaments")?;

        let mut places = MAX_PLAYERS.saturating_sub(self.active().count());
        let member = |(player, halves): (&Player, u32)| {
            let is_out = player.is_out_of_the_season();
            // Those who are back could make it more than full.
            let is_back = player.has_left && !is_out;
            let is_left_out = is_back && places == 0;
            places = places.saturating_sub(is_back.into());
            Member {
                token: player.token,
                name: player.name.clone(),
                halves,
                is_listed: player.is_in_season(),
                has_left: is_out || is_left_out,
                was_removed: is_out && player.was_removed,
                is_left_out,
            }
        };
        let totals = self.season_halves(&self.scorecards());
        Ok(Founding {
            tournament: self.id().of_next(),
            code,
            plan: self.plan,
            break_seconds: self.break_seconds,
            season: Some(Season {
                first: self.first(),
                previous: self.id(),
                number: self.number() + 1,
                as_of: self.version,
                members: self.players.iter().zip(totals).map(member).collect(),
            }),
            ..self.founding.clone()
        })
    }

    pub(super) fn add_members(&mut self, members: Vec<Member>) {
        for member in members {
            self.add_player(member.token, member.name);
            if let Some(player) = self.players.last_mut() {
                (player.earlier_halves, player.is_member) = (member.halves, member.is_listed);
                (player.has_left, player.has_withdrawn) = (member.has_left, member.has_left);
                (player.was_removed, player.is_left_out) = (member.was_removed, member.is_left_out);
            }
        }
    }

    /// What the next tournament must be told, if a result has changed since it last was.
    pub fn totals_to_pass_on(&self) -> Option<Command> {
        self.owes_totals().then(|| Command::TakeTotals {
            as_of: self.version,
            halves: self.season_halves(&self.scorecards()),
        })
    }

    pub(super) fn owes_totals(&self) -> bool {
        (self.totals.passed_on).is_some_and(|as_of| as_of < self.totals.changed)
    }

    pub(super) fn follow_totals(&mut self, as_of: u64, halves: Vec<u32>) {
        (self.totals.received, self.totals.changed) = (as_of, self.version);
        for (player, halves) in self.players.iter_mut().zip(halves) {
            player.earlier_halves = halves;
        }
    }
}
