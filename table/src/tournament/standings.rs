//! Points and ranks. Ties go to the higher Buchholz, and then to more seeds.
//!
//! Buchholz follows articles 15 and 16 of FIDE's tie-break regulations of 1 March 2026. A pair's
//! two games are one meeting. Points are counted in halves.

use std::cmp::Reverse;

use super::scorecard::{Line, Scorecard};
use super::{Format, GameOutcome, Player, PlayerId, Scorecards, Tournament, count, index};

pub struct Standing<'a> {
    /// From 1. Players who are level in everything share one.
    pub rank: u16,
    pub player: &'a Player,
    pub halves: u32,
    pub buchholz_halves: u32,
    /// In their own store, at the end of each game.
    pub seeds: u32,
    pub(crate) is_annulled: bool,
}

/// What a round of a Swiss was for one player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meeting {
    Undecided,
    Played(PlayerId),
    /// By either player, or by both.
    Forfeited(PlayerId),
    Bye,
    /// They had yet to join or had left, or their game was not played.
    Missed,
}

impl Meeting {
    fn of(lines: &[Line]) -> Self {
        let has = |outcome| lines.iter().any(|line| line.outcome == outcome);
        let is_forfeit = |line: &Line| {
            use GameOutcome::{BothForfeited, Forfeited};
            matches!(line.outcome, Some(Forfeited { .. } | BothForfeited))
        };
        match lines.first().and_then(|line| line.opponent) {
            Some(opponent) if lines.iter().any(Line::counts_as_played) => Self::Played(opponent),
            Some(opponent) if lines.iter().any(is_forfeit) => Self::Forfeited(opponent),
            _ if has(None) => Self::Undecided,
            _ if has(Some(GameOutcome::Bye)) => Self::Bye,
            _ => Self::Missed,
        }
    }
}

impl Tournament {
    fn meetings(&self, card: &Scorecard) -> impl DoubleEndedIterator<Item = (u16, Meeting)> {
        (1..=self.round()).map(|round| (round, Meeting::of(card.in_round(round))))
    }

    /// What a round is worth if it is drawn.
    fn draw_halves(&self) -> u32 {
        count(self.games_a_pair()).into()
    }

    /// What a player adds to an opponent's Buchholz. The rounds that they missed after they last
    /// took part count as draws, so that it costs nobody much to have met a leaver.
    fn adjusted_halves(&self, card: &Scorecard) -> u32 {
        let is_away = |&(round, meeting): &(u16, Meeting)| match meeting {
            Meeting::Forfeited(_) => card.in_round(round).iter().all(|line| line.halves() == 0),
            meeting => meeting == Meeting::Missed,
        };
        let away = self.meetings(card).rev().take_while(is_away);
        let missed = away.filter(|&(_, meeting)| meeting == Meeting::Missed);
        card.halves() + missed.map(|_| self.draw_halves()).sum::<u32>()
    }

    /// A round without a game counts as an opponent with the player's own score, up to a limit.
    fn swiss_buchholz(&self, card: &Scorecard, worth: impl Fn(PlayerId) -> u32) -> u32 {
        let (own, all_drawn) = (card.halves(), u32::from(self.round()) * self.draw_halves());
        let halves = |(_, meeting)| match meeting {
            Meeting::Undecided => 0,
            Meeting::Played(opponent) => worth(opponent),
            Meeting::Forfeited(opponent) => own.min(worth(opponent)),
            Meeting::Bye | Meeting::Missed => own.min(all_drawn),
        };
        self.meetings(card).map(halves).sum()
    }

    /// Best first.
    pub fn standings<'a>(&'a self, cards: &Scorecards) -> Vec<Standing<'a>> {
        let is_swiss = self.schedule().0 == Format::Swiss;
        let worth = |card| {
            if is_swiss {
                self.adjusted_halves(card)
            } else {
                Scorecard::halves(card)
            }
        };
        let worths: Vec<_> = cards.cards.iter().map(worth).collect();
        let worth = |player| worths.get(index(player)).copied().unwrap_or(0);
        let standing = |player: &'a Player| {
            let card = cards.of(player.id);
            let counted = card.lines.iter().filter(|line| line.counts);
            Standing {
                rank: 1,
                player,
                halves: card.halves(),
                buchholz_halves: if is_swiss {
                    self.swiss_buchholz(card, worth)
                } else {
                    round_robin_buchholz(card, worth)
                },
                seeds: counted.map(|line| u32::from(line.seeds)).sum(),
                is_annulled: card.is_annulled,
            }
        };
        let listed = self.players.iter().filter(|player| player.is_listed());
        let mut standings: Vec<_> = listed.map(standing).collect();

        let merit = |it: &Standing| {
            (
                it.is_annulled,
                Reverse((it.halves, it.buchholz_halves, it.seeds)),
            )
        };
        standings.sort_by_key(merit);
        for at in 1..standings.len() {
            standings[at].rank = if merit(&standings[at]) == merit(&standings[at - 1]) {
                standings[at - 1].rank
            } else {
                count(at + 1)
            };
        }
        standings
    }
}

/// Where all play all, a forfeit counts as a game, and a bye as nothing.
fn round_robin_buchholz(card: &Scorecard, worth: impl Fn(PlayerId) -> u32) -> u32 {
    let is_met =
        |line: &&Line| line.counts && line.outcome.is_some_and(|it| it != GameOutcome::NotPlayed);
    let met = card.lines.iter().filter(is_met);
    let mut opponents: Vec<_> = met.filter_map(|line| line.opponent).collect();
    opponents.sort_unstable();
    opponents.dedup();
    opponents.into_iter().map(worth).sum()
}
