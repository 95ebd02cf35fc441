//! The computer's thinking in one room. Nothing about it is stored: whenever the computer is to
//! move and its opponent is there, it thinks, so a restart only makes it begin again.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use siembra_table::room::{Command, Room};

use crate::computer::Computer;
use crate::limits::Address;

/// The pause after the pool was full, or the store refused the move.
const RETRY: Duration = Duration::from_secs(1);

pub(super) struct Opponent {
    computer: Arc<Computer>,
    /// The turn that is being thought about, and the move to come.
    thought: Option<(u64, BoxFuture<'static, Option<Command>>)>,
    /// The last turn that was thought through. To meet it again means that the move failed.
    tried: Option<u64>,
}

impl Opponent {
    pub(super) fn new(computer: Arc<Computer>) -> Self {
        Self {
            computer,
            thought: None,
            tried: None,
        }
    }

    /// Starts or drops the thinking to suit the room as it now is. `player` is its opponent, if present.
    pub(super) fn attend(&mut self, room: &Room, player: Option<Address>) {
        let turn_id = room.turn_id();
        let Some((strength, player)) = room.computer_to_move().zip(player) else {
            self.thought = None;
            return;
        };
        if self
            .thought
            .as_ref()
            .is_some_and(|(turn, _)| *turn == turn_id)
        {
            return;
        }
        let (computer, position) = (self.computer.clone(), room.game().position().clone());
        let is_retry = self.tried == Some(turn_id);
        let thought = async move {
            if is_retry {
                tokio::time::sleep(RETRY).await;
            }
            let action = computer.choose(player, position, strength).await.ok()??;
            Some(Command::ComputerMove { turn_id, action })
        };
        self.thought = Some((turn_id, Box::pin(thought)));
    }

    /// Waits for the thinking to end. It is safe to cancel.
    pub(super) async fn next_move(&mut self) -> Option<Command> {
        let Some((turn_id, thought)) = &mut self.thought else {
            return pending().await;
        };
        let command = thought.await;
        self.tried = Some(*turn_id);
        self.thought = None;
        command
    }
}
