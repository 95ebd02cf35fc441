//! Wins that can be forced within a few actions.
//!
//! The search counts seeds, and a game that ends early ends with few of them, so it can rate a
//! hopeful line above a certain win. This looks only at who wins.

use crate::{Action, Actions, Position, Side};

/// The actions that it looks at, after the one that it is asked about.
const REACH: u8 = 4;

/// What an action is certain to lead to for whoever makes it. The better is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Forced {
    Loss,
    Nothing,
    /// With this much of [`REACH`] to spare.
    Win(u8),
}

impl Forced {
    pub(crate) const WIN_AT_ONCE: Self = Self::Win(REACH);

    /// The actions that force the most: the quickest wins, or else those that force no loss.
    pub(super) fn best_actions(position: &Position) -> Actions {
        let all = position.actions().into_iter();
        let all: Vec<_> = all.map(|it| (it, Self::after(position, it))).collect();
        let most = all.iter().map(|&(_, forced)| forced).max();
        let best = all.into_iter().filter(|&(_, forced)| Some(forced) == most);
        best.map(|(action, _)| action).collect()
    }

    pub(crate) fn after(position: &Position, action: Action) -> Self {
        let (Some(mover), Ok(after)) = (position.board().turn, position.after(action, &mut ()))
        else {
            return Self::Nothing;
        };
        match (0..=REACH).find(|&actions| can_win(&after, mover, actions)) {
            Some(actions) => Self::Win(REACH - actions),
            None if can_win(&after, mover.other(), REACH) => Self::Loss,
            None => Self::Nothing,
        }
    }
}

fn can_win(position: &Position, winner: Side, actions: u8) -> bool {
    let wins = |action| {
        (position.after(action, &mut ())).is_ok_and(|it| can_win(&it, winner, actions - 1))
    };
    match position.board().turn {
        None => position.board().leader() == Some(winner),
        Some(_) if actions == 0 => false,
        Some(mover) if mover == winner => position.actions().into_iter().any(wins),
        Some(_) => position.actions().into_iter().all(wins),
    }
}
