//! One game of a tournament, and its outcome. Points, tie-breaks and pairings all follow from that.

use siembra_core::{Outcome, Reason, Side, Sides};

use super::PlayerId;
use super::event::{BareResult, GivenResult, Report, RoomNews};

/// What came of a game. A winner of `None` is a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOutcome {
    Played(Option<Side>),
    /// The organiser gave the result, or its loser left in mid-game. It counts as played.
    Ruled(Option<Side>),
    /// The loser did not come, or never moved.
    Forfeited {
        winner: Side,
    },
    BothForfeited,
    Bye,
    /// The tournament was finished before both sides had moved in it, or its room was deleted.
    NotPlayed,
}

impl GameOutcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Played(winner) | Self::Ruled(winner) => winner,
            Self::Forfeited { winner } => Some(winner),
            Self::Bye => Some(Side::South),
            Self::BothForfeited | Self::NotPlayed => None,
        }
    }

    pub(crate) fn counts_as_played(self) -> bool {
        matches!(self, Self::Played(_) | Self::Ruled(_))
    }

    /// The points that it gives `side`, in halves.
    pub(super) fn halves(self, side: Side) -> u32 {
        match self.winner() {
            Some(winner) => 2 * u32::from(winner == side),
            None => self.counts_as_played().into(),
        }
    }

    /// The result as a room and a record give it.
    fn in_a_room(self) -> Outcome {
        let reason = match self {
            Self::Forfeited { .. } | Self::BothForfeited => Reason::Forfeit,
            Self::NotPlayed => Reason::Unplayed,
            Self::Played(_) | Self::Ruled(_) | Self::Bye => Reason::Ruling,
        };
        let winner = self.winner();
        Outcome { winner, reason }
    }
}

impl From<GivenResult> for GameOutcome {
    fn from(GivenResult { winner, is_forfeit }: GivenResult) -> Self {
        match winner {
            _ if !is_forfeit => Self::Ruled(winner),
            Some(winner) => Self::Forfeited { winner },
            None => Self::BothForfeited,
        }
    }
}

impl From<Report> for GameOutcome {
    fn from(report: Report) -> Self {
        match (report.outcome.reason, report.outcome.winner) {
            (Reason::Unplayed, _) => Self::NotPlayed,
            (Reason::Forfeit, None) => Self::BothForfeited,
            (Reason::Time, Some(winner)) if !report.has_moved[winner.other()] => {
                Self::Forfeited { winner }
            }
            (_, winner) => Self::Played(winner),
        }
    }
}

/// What the tournament has decided of a game, whatever its room says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Decision {
    Given(GivenResult),
    /// The player on this side left the tournament before the game was over.
    Left(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RoomState {
    /// Nothing has been heard of it.
    Unknown,
    Made,
    Deleted,
    /// The game was decided before it had a room.
    NeverMade,
}

/// One game of a round, or a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// From 1 in its round.
    pub number: u16,
    pub south: PlayerId,
    pub north: Option<PlayerId>,
    /// Whether it is a pair's second, which waits for the game before it.
    pub(crate) is_second: bool,
    room: RoomState,
    report: Option<Report>,
    decision: Option<Decision>,
    /// The tournament's version when it was paired, and when it was last ruled on.
    pub(super) paired_at: u64,
    pub(super) ruled_at: u64,
}

impl Game {
    pub(super) fn new(
        number: u16,
        (south, north): (PlayerId, Option<PlayerId>),
        is_second: bool,
        paired_at: u64,
    ) -> Self {
        Self {
            number,
            south,
            north,
            is_second,
            room: RoomState::Unknown,
            report: None,
            decision: None,
            paired_at,
            ruled_at: 0,
        }
    }

    /// `None` for a bye.
    pub fn players(&self) -> Option<Sides<PlayerId>> {
        let (south, north) = (self.south, self.north?);
        Some(Sides { south, north })
    }

    pub(crate) fn side_of(&self, player: PlayerId) -> Option<Side> {
        let north = (self.north == Some(player)).then_some(Side::North);
        (self.south == player).then_some(Side::South).or(north)
    }

    /// `None` until it is decided.
    pub fn outcome(&self) -> Option<GameOutcome> {
        let has_moved = |side| self.report.is_some_and(|report| report.has_moved[side]);
        Some(match (self.decision, self.report) {
            _ if self.north.is_none() => GameOutcome::Bye,
            (Some(Decision::Given(result)), _) => result.into(),
            (Some(Decision::Left(side)), _) => GameOutcome::from(GivenResult {
                winner: Some(side.other()),
                is_forfeit: !has_moved(side),
            }),
            (None, Some(report)) => report.into(),
            (None, None) if self.is_without_a_room() => GameOutcome::NotPlayed,
            (None, None) => return None,
        })
    }

    pub fn is_decided(&self) -> bool {
        self.outcome().is_some()
    }

    /// The stores when it ended, whoever gave its result. A game that both forfeit, or that was not played, has none.
    pub(super) fn seeds(&self) -> Sides<u8> {
        let is_void = matches!(
            self.outcome(),
            Some(GameOutcome::BothForfeited | GameOutcome::NotPlayed)
        );
        (self.report.filter(|_| !is_void)).map_or_else(Sides::default, |report| report.seeds)
    }

    /// The result that its room must show, if the tournament has decided it.
    pub fn ruling(&self) -> Option<Outcome> {
        let outcome = match (self.decision?, self.report) {
            // Only its room can say whether they had moved, and so whether it is a forfeit.
            (Decision::Left(side), None) if self.room == RoomState::Made => {
                GameOutcome::Ruled(Some(side.other()))
            }
            _ => self.outcome()?,
        };
        Some(outcome.in_a_room())
    }

    /// The result for a record of it, if it was decided with no room, and so with no moves.
    pub fn result_without_a_room(&self) -> Option<Outcome> {
        let had_one = matches!(self.room, RoomState::Made | RoomState::Deleted);
        let outcome = self.outcome().filter(|_| !had_one);
        outcome.map(GameOutcome::in_a_room)
    }

    pub(crate) fn is_without_a_room(&self) -> bool {
        matches!(self.room, RoomState::Deleted | RoomState::NeverMade)
    }

    /// Whether a room that is not in the store should be made. Otherwise it was deleted, or is not needed.
    pub fn needs_a_room(&self) -> bool {
        self.room == RoomState::Unknown && !self.is_decided()
    }

    pub fn is_news(&self, news: RoomNews) -> bool {
        match news {
            RoomNews::Made => self.room == RoomState::Unknown,
            RoomNews::Missing => !self.is_without_a_room(),
            RoomNews::Ended(_) => self.report.is_none(),
        }
    }

    pub(super) fn hear(&mut self, news: RoomNews) {
        match news {
            RoomNews::Made => self.room = RoomState::Made,
            RoomNews::Missing if self.room == RoomState::Made => self.room = RoomState::Deleted,
            RoomNews::Missing => self.room = RoomState::NeverMade,
            RoomNews::Ended(report) => (self.room, self.report) = (RoomState::Made, Some(report)),
        }
    }

    pub(super) fn rule(&mut self, result: GivenResult, version: u64) {
        (self.decision, self.ruled_at) = (Some(Decision::Given(result)), version);
    }

    pub(super) fn lose_by_leaving(&mut self, player: PlayerId) {
        if let Some(side) = self.side_of(player).filter(|_| !self.is_decided()) {
            self.decision = Some(Decision::Left(side));
        }
    }

    pub(super) fn take_bare_result(
        &mut self,
        BareResult { winner, seeds }: BareResult,
        version: u64,
    ) {
        if self.is_decided() {
            let is_forfeit = false;
            return self.rule(GivenResult { winner, is_forfeit }, version);
        }
        let (reason, has_moved) = (Reason::Seeds, Sides::from_fn(|_| true));
        self.hear(RoomNews::Ended(Report {
            outcome: Outcome { winner, reason },
            seeds,
            has_moved,
        }));
    }
}
