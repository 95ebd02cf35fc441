//! Who opens a game. FIDE's rules for the white pieces hold for opening, and count only games that were played.

use siembra_core::Side;

#[derive(Clone, Copy, Default)]
pub(super) struct Openings {
    /// The games that a player opened, less those that they did not.
    balance: i16,
    /// How many of their last games in a row they opened or, below zero, did not.
    run: i16,
}

impl Openings {
    pub(super) fn after(self, side: Side) -> Self {
        let step = if side == Side::South { 1 } else { -1 };
        let run = if self.run.signum() == step {
            self.run + step
        } else {
            step
        };
        let balance = self.balance + step;
        Self { balance, run }
    }

    /// Nobody has one side three times running, or three times more than the other.
    pub(super) fn allows(self, side: Side) -> bool {
        let next = self.after(side);
        let step = next.run.signum();
        next.run.abs() <= 2 && next.balance * step <= 2
    }

    /// Whether the two can meet with both keeping to that.
    pub(super) fn can_face(self, other: Self) -> bool {
        (Side::BOTH.into_iter()).any(|side| self.allows(side) && other.allows(side.other()))
    }

    /// Above zero if both are due to open, or both are not. It is higher the more they are.
    pub(super) fn clash(self, other: Self) -> i64 {
        (i64::from(self.balance) * i64::from(other.balance)).clamp(0, 4)
    }

    /// Whoever must open opens, then whoever has opened less, and then whoever did not open last.
    pub(super) fn has_better_claim_than(self, other: Self) -> bool {
        let claim = |it: Self| {
            (
                it.allows(Side::North),
                !it.allows(Side::South),
                it.balance,
                it.run,
            )
        };
        claim(self) < claim(other)
    }
}
