//! Tells the rooms of earlier rounds of a new name, a new token, a removal or a correction.
//!
//! They are not kept in memory, so each is opened just for that. The tournament's log says how far
//! they have followed it, and a restart takes up whatever was left undone.

use std::sync::Arc;

use futures_util::future::try_join_all;
use siembra_table::Machine;
use siembra_table::tournament::{Game, Tournament};

use crate::error::{Error, Result};
use crate::limits::Address;
use crate::live::{Live, RoomHandle};

/// The rooms that one call tells, which is enough for all of a player's games in any Swiss, and how
/// many of them it tells at once.
const ROOMS_A_CALL: usize = 64;
const ROOMS_AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct EarlierRooms {
    /// The tournament's version when `untold` was listed.
    as_of: u64,
    untold: Vec<(u16, Game)>,
}

impl EarlierRooms {
    pub(super) fn is_done(&self) -> bool {
        self.untold.is_empty()
    }

    /// Tells some more of them. Once it has told the last, it gives the version that all have followed.
    pub(super) async fn follow(
        &mut self,
        live: &Arc<Live>,
        tournament: &Tournament,
        payer: Address,
    ) -> Result<Option<u64>> {
        if self.is_done() && self.as_of != tournament.version() {
            let games = tournament.outdated_games();
            self.untold = games.map(|(round, game)| (round, *game)).collect();
            self.as_of = tournament.version();
        }
        if self.is_done() {
            return Ok(None);
        }
        for _ in 0..ROOMS_A_CALL / ROOMS_AT_ONCE {
            let rest = self.untold.len().saturating_sub(ROOMS_AT_ONCE);
            let tell = |(round, game): &(u16, Game)| tell(live, tournament, *round, *game, payer);
            try_join_all(self.untold[rest..].iter().map(tell)).await?;
            self.untold.truncate(rest);
        }
        Ok(self.is_done().then_some(self.as_of))
    }
}

async fn tell(
    live: &Arc<Live>,
    tournament: &Tournament,
    round: u16,
    listed: Game,
    payer: Address,
) -> Result<()> {
    // It may have been corrected since it was listed. One that was dropped cannot be.
    let game = tournament.game(round, listed.number).unwrap_or(&listed);
    let told = async {
        let id = tournament.id().of_game(round, game.number);
        let room: RoomHandle = live.open(id.into(), payer).await?;
        for order in tournament.orders(game) {
            room.act(order).await?;
        }
        Ok(())
    };
    match told.await {
        Err(Error::RoomNotFound | Error::RoomDamaged | Error::RoomTooNew(_)) => Ok(()),
        told => told,
    }
}
