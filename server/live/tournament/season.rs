//! Makes the next tournament of a season, and passes corrected totals on to it.
//!
//! Its id follows from the finished one's, and each step is safe to repeat, so a request that was
//! cut short is completed by sending it again.

use std::sync::Arc;

use siembra_table::ids::{Access, RoomId};
use siembra_table::room::Refusal;
use siembra_table::tournament::{Command, Founding, LONGEST_SEASON, Tournament};
use siembra_table::{LogKind, Machine};

use super::{TournamentActor, TournamentHandle};
use crate::alerts::Alert;
use crate::error::{Error, Result};
use crate::limits::Address;
use crate::live::Live;
use crate::live::actor::Actor;

impl Live {
    /// Gives the founding that was stored, which for a repeat is the first request's.
    pub(crate) async fn create_next(
        &self,
        finished: &TournamentHandle,
        wanted: Founding,
        payer: Address,
    ) -> Result<Founding> {
        let next = self.create_tournament(wanted.clone()).await?;
        let (founding, tables) = (next.founding(), self.store.side_tables());
        let log = next.id().watch_id().of_tournament();
        let as_of = founding.season.as_ref().map_or(0, |season| season.as_of);
        if finished.read(|it| Ok(it.next().is_none())).await? {
            tables.copy_all_subscribers(finished.log_id(), log).await?;
            finished.act(Command::PassedOn { as_of }).await?;
            for player in next.active() {
                let alert = Alert::of_next_tournament(&next, player);
                self.policy.alerts.alert(payer, alert);
            }
        }
        if !founding.has_settings_of(&wanted) {
            let why = "the next tournament has been made already, with other settings";
            return Err(Refusal::NotAllowed(why).into());
        }
        Ok(founding.clone())
    }

    /// The id and the number of the last tournament in this one's season.
    pub(crate) async fn latest_after(&self, earlier: &TournamentHandle) -> Result<(RoomId, u16)> {
        let (mut id, mut number) = earlier.read(|it| Ok((it.id(), it.number()))).await?;
        while number < LONGEST_SEASON {
            let log = id.of_next().watch_id().of_tournament();
            if self.store.version(log, LogKind::Tournament).await? == 0 {
                break;
            }
            (id, number) = (id.of_next(), number + 1);
        }
        Ok((id, number))
    }
}

impl TournamentActor {
    /// A tournament only ever waits for a later one, so two cannot wait for each other.
    pub(super) async fn pass_totals_on(&mut self) -> Result<()> {
        let state: &Tournament = self.view();
        let (Some(next), Some(totals)) = (state.next(), state.totals_to_pass_on()) else {
            return Ok(());
        };
        let as_of = state.version();
        match tell(&self.live, next, totals, self.payer).await {
            Err(Error::RoomNotFound | Error::RoomDamaged) => {}
            told => told?,
        }
        self.commit(&Command::PassedOn { as_of }).await.map(drop)
    }
}

/// Boxed, because opening a tournament starts a task that may come here itself.
fn tell(
    live: &Arc<Live>,
    id: RoomId,
    command: Command,
    payer: Address,
) -> futures_util::future::BoxFuture<'_, Result<()>> {
    Box::pin(async move {
        let ids = [(id.watch_id().of_tournament(), Access::Play)];
        let next: TournamentHandle = live.open_first(&ids, payer).await?;
        next.act(command).await
    })
}
