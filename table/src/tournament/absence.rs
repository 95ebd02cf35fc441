//! Whoever has forfeited twice running rests: they are not paired until they come back.

use siembra_core::Side;

use super::command::Decision;
use super::{Event, GameOutcome, Player, PlayerId, Tournament, index};
use crate::room::Refusal;

const FORFEITS_TO_REST: u8 = 2;

impl Tournament {
    /// For each player, whether the next round would be paired without them. A bye between two
    /// forfeits says nothing of whether they are here, and a corrected result counts as it now is.
    pub(crate) fn resting(&self) -> Vec<bool> {
        let mut forfeits = vec![0_u8; self.players.len()];
        for game in self.rounds.iter().flatten() {
            let (Some(players), Some(outcome)) = (game.players(), game.outcome()) else {
                continue;
            };
            for side in Side::BOTH {
                let at = index(players[side]);
                if (self.players.get(at)).is_none_or(|it| game.paired_at < it.returned_at) {
                    continue;
                }
                forfeits[at] = match outcome {
                    GameOutcome::NotPlayed => forfeits[at],
                    GameOutcome::Forfeited { winner } if winner == side => 0,
                    GameOutcome::Forfeited { .. } | GameOutcome::BothForfeited => {
                        forfeits[at].saturating_add(1)
                    }
                    _ => 0,
                };
            }
        }
        let is_pairing = !self.is_last_round();
        let rests = |(player, forfeits): (&Player, u8)| {
            let has_a_game = || self.game_of(player.id).is_some_and(|it| !it.is_decided());
            let is_absent = forfeits >= FORFEITS_TO_REST && !player.has_left && !has_a_game();
            is_absent && (player.is_resting || is_pairing)
        };
        self.players.iter().zip(forfeits).map(rests).collect()
    }

    /// Those whom the next round would pair, and those whom it would rest.
    pub(super) fn ready_and_resting(&self) -> (Vec<PlayerId>, Vec<PlayerId>) {
        let (resting, active) = (self.resting(), self.active().map(|player| player.id));
        active.partition(|&player| !resting[index(player)])
    }

    /// A round is paired without just these. For the standings they have left, until they come back.
    pub(super) fn rest(&mut self, resting: &[PlayerId]) {
        for player in self.players.iter_mut().filter(|player| !player.has_left) {
            player.is_resting = resting.contains(&player.id);
            player.has_withdrawn = player.is_resting;
        }
    }

    pub(super) fn return_of(&self, player: PlayerId) -> Result<Event, Refusal> {
        let adds_a_round = self.lacks_a_round_for(player);
        if self.is_last_round() && !adds_a_round {
            return Err(Refusal::JoiningClosed("no round is left"));
        }
        Ok(Event::Returned {
            player,
            adds_a_round,
        })
    }

    /// It changes nothing for a player who is not resting.
    pub(super) fn return_from_rest(&self, player: &Player) -> Decision {
        let is_resting = self.resting()[index(player.id)];
        is_resting.then(|| self.return_of(player.id)).transpose()
    }

    pub(super) fn follow_return(&mut self, player: PlayerId, adds_a_round: bool) {
        let version = self.version;
        self.change(player, |it| {
            (it.was_removed, it.is_left_out, it.is_resting) = (false, false, false);
            it.returned_at = version;
        });
        self.set_left(player, false);
        if let Some((_, rounds)) = &mut self.settled {
            *rounds = rounds.saturating_add(adds_a_round.into());
        }
    }
}
