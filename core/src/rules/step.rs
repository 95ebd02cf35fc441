//! What happened to the seeds during an action.

use serde::{Deserialize, Serialize};

use crate::{Mark, Pit, Side};

/// One movement of seeds. Playing an action's steps over the old pits and stores gives the new
/// ones, with no knowledge of the rules.
///
/// In every variant `side` owns the row, `pit` is the place in it, and `seeds` is how many move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Step {
    /// A pit's seeds go to the hand.
    Lift { side: Side, pit: Pit, seeds: u8 },
    /// One seed falls from the hand into a pit or, with no `pit`, into `side`'s store.
    Sow { side: Side, pit: Option<Pit> },
    /// A pit's seeds go to the store of `by`.
    Capture {
        side: Side,
        pit: Pit,
        seeds: u8,
        by: Side,
    },
    /// A pit that has reached four goes to its owner's store.
    Four { side: Side, pit: Pit, seeds: u8 },
    /// What is left in a pit goes to its owner's store.
    Sweep { side: Side, pit: Pit, seeds: u8 },
    /// A pit is filled from its owner's store.
    Refill { side: Side, pit: Pit, seeds: u8 },
    /// The two rows change places, and so do the two stores.
    Swap,
    /// No seed moves. The note says why something did or did not happen.
    Note { kind: Note, side: Side },
    /// No seed moves. An empty pit is burnt or becomes a tuzdyk or, with no `mark`, is back in play.
    Mark {
        side: Side,
        pit: Pit,
        mark: Option<Mark>,
    },
}

/// A rule that took effect, for a page to explain. Each is about the side in its [`Step::Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// The side's last seed fell in their store, so they move again.
    ExtraTurn,
    /// The side captures nothing, because the facing pit is empty.
    FacingEmpty,
    /// The side captures nothing, because the pit beyond the empty one is empty too.
    NothingBeyond,
    /// The side's turn stops at the limit of laps.
    LapLimit,
    /// The side's row is empty, so the game or round ends.
    RowEmpty,
    /// Nobody has banked a seed for too long, so the game or round ends.
    Stalled,
    /// The stores hold the last round's score, and the side opens the next round.
    NewRound,
    /// The side cannot fill one pit, so the match ends.
    CannotFill,
    /// That was the last round, so the match ends.
    LastRound,
    /// The side's last seed made two or three in the other row, so they capture.
    TwoOrThree,
    /// The side captures nothing, because it would take every seed of the other row.
    GrandSlam,
    /// The other row is empty, so the side must now sow into it.
    MustFeed,
    /// The other row is empty and the side cannot reach it, so the game ends.
    CannotFeed,
    /// The side would move in a position that they have had before, so the game ends.
    Repetition,
    /// The side's store holds enough to end the game.
    EnoughSeeds,
    /// Each store holds half of a full set of seeds, so the game ends.
    HalfEach,
    /// The side's last seed made a pit of the other row even, so they capture it.
    EvenPit,
    /// The side's three makes no tuzdyk, because it is the last pit or has the other's number.
    NoTuzdyk,
    /// The side's row is empty, so they take what is left in the other, and the game ends.
    TakesTheRest,
    /// The side has no seeds, so the other moves instead.
    PassedOver,
    /// The side's seed made a four in the other row, which they take.
    SowersFour,
}

/// Where a seed falls: a pit of `side`'s row or, with no `pit`, their store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[expect(missing_docs, reason = "the type's line says it")]
pub struct Landing {
    pub side: Side,
    pub pit: Option<Pit>,
}

/// Looks out for the last seed of an action's first lap.
#[derive(Default)]
pub(crate) struct FirstLap {
    laps: u8,
    pub(crate) landing: Option<Landing>,
}

impl Witness for FirstLap {
    fn see(&mut self, step: Step) {
        match step {
            Step::Lift { .. } => self.laps = self.laps.saturating_add(1),
            Step::Sow { side, pit } if self.laps == 1 => self.landing = Some(Landing { side, pit }),
            _ => {}
        }
    }
}

/// Where the steps of an action go. A search passes `()`, and pays nothing for them.
pub(crate) trait Witness {
    fn see(&mut self, step: Step);

    /// The capture that follows is because the sowing ended at an empty pit.
    fn reach_empty_pit(&mut self) {}

    fn note(&mut self, kind: Note, side: Side) {
        self.see(Step::Note { kind, side });
    }
}

/// Keeps all that it is told.
pub(crate) struct StepList {
    pub(crate) steps: Vec<Step>,
    pub(crate) captured_at_empty_pit: bool,
}

impl StepList {
    pub(crate) fn new() -> Self {
        Self {
            steps: Vec::with_capacity(16),
            captured_at_empty_pit: false,
        }
    }
}

impl Witness for StepList {
    fn see(&mut self, step: Step) {
        self.steps.push(step);
    }

    fn reach_empty_pit(&mut self) {
        self.captured_at_empty_pit = true;
    }
}

impl Witness for () {
    fn see(&mut self, _: Step) {}
}
