//! A tournament's players, and the labels that tell those with like names apart.

use siembra_core::Sides;

use super::{PlayerId, Tournament, count, index};
use crate::ids::TokenHash;
use crate::room::{Name, Status};

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// The name, with the player's number if another's is like it.
    pub label: Name,
    likeness: String,
    pub token: TokenHash,
    pub has_left: bool,
    /// Whether they have left because the organiser removed them.
    pub was_removed: bool,
    /// Whether they have left only this tournament, and not its season.
    pub is_left_out: bool,
    /// Whether a round has been paired without them for their forfeits, and they have not come back.
    pub(super) is_resting: bool,
    /// The tournament's version when they last came back. Their forfeits count from then.
    pub(super) returned_at: u64,
    /// Whether they were in the season's table before this tournament, and their points there.
    pub(super) is_member: bool,
    pub(super) earlier_halves: u32,
    /// `has_left` or `is_resting`, as it was when the tournament finished. Nothing after that changes what counts.
    pub(super) has_withdrawn: bool,
    /// The first round in which they were paired.
    pub(super) first_round: Option<u16>,
    /// The tournament's version when their label, their token or `has_left` last changed.
    pub(super) changed_at: u64,
}

impl Player {
    /// Whoever left before they were ever paired is not in the standings.
    pub(super) fn is_listed(&self) -> bool {
        !self.has_left || self.was_paired()
    }

    pub(super) fn is_in_season(&self) -> bool {
        self.is_member || self.is_left_out || self.is_listed()
    }

    /// Whether the season's next tournament will be without them too.
    pub(super) fn is_out_of_the_season(&self) -> bool {
        self.was_removed && !self.is_left_out || !self.is_in_season()
    }

    pub(super) fn was_paired(&self) -> bool {
        self.first_round.is_some()
    }
}

impl Tournament {
    /// The players who are still in, and neither hold its socket nor sit at their present game.
    /// `seated` says who is connected to the game that has this number in the present round.
    pub fn away(
        &self,
        has_socket: impl Fn(TokenHash) -> bool,
        seated: impl Fn(u16) -> Sides<bool>,
    ) -> Vec<PlayerId> {
        let is_at_board = |player| {
            let game = self.game_of(player)?;
            Some(seated(game.number)[game.side_of(player)?])
        };
        let is_away = |it: &&Player| !has_socket(it.token) && is_at_board(it.id) != Some(true);
        self.active().filter(is_away).map(|it| it.id).collect()
    }

    /// The tokens of the players whom the organiser has removed.
    pub fn removed(&self) -> impl Iterator<Item = TokenHash> {
        let removed = self.players.iter().filter(|player| player.was_removed);
        removed.map(|player| player.token)
    }

    pub(super) fn add_player(&mut self, token: TokenHash, name: Name) {
        let likeness = name.likeness();
        self.players.push(Player {
            id: count(self.players.len() + 1),
            label: name.clone(),
            likeness: likeness.clone(),
            name,
            token,
            has_left: false,
            was_removed: false,
            is_left_out: false,
            is_resting: false,
            returned_at: 0,
            is_member: false,
            earlier_halves: 0,
            has_withdrawn: false,
            first_round: None,
            changed_at: self.version,
        });
        self.label_players(&likeness);
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: Name) {
        let (new, mut old) = (name.likeness(), String::new());
        self.change(player, |it| {
            old = std::mem::replace(&mut it.likeness, new.clone());
            (it.label, it.name) = (name.clone(), name);
        });
        self.label_players(&old);
        self.label_players(&new);
    }

    /// For a change that the player's rooms must follow.
    pub(super) fn change(&mut self, player: PlayerId, change: impl FnOnce(&mut Player)) {
        if let Some(player) = self.players.get_mut(index(player)) {
            change(player);
            player.changed_at = self.version;
        }
    }

    pub(super) fn set_left(&mut self, player: PlayerId, has_left: bool) {
        let is_finished = self.status() == Status::Finished;
        self.change(player, |it| {
            it.has_left = has_left;
            if !is_finished {
                it.has_withdrawn = has_left;
            }
        });
    }

    /// Numbers the players whose names have this likeness, if there are several.
    fn label_players(&mut self, likeness: &str) {
        let alike = self.players.iter_mut().filter(|it| it.likeness == likeness);
        let alike: Vec<_> = alike.collect();
        let needs_numbers = alike.len() > 1;
        for player in alike {
            if needs_numbers == (player.label == player.name) {
                player.changed_at = self.version;
                player.label = if needs_numbers {
                    player.name.numbered(player.id)
                } else {
                    player.name.clone()
                };
            }
        }
    }
}
