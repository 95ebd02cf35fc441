//! A tournament as anyone may see it, and its socket's messages. No secret id is ever in its state,
//! and its code only if the organiser shows it.

use serde::Serialize;
use serde_json::value::RawValue;
use siembra_core::Board;

use super::moves::NamedRules;
use super::state::{Clock, TimeSetting};
use crate::Machine;
use crate::ids::{JoinCode, RoomId, WatchId};
use crate::room::{Name, Status, TimeControl};
use crate::time::{Uptime, millis};
use crate::tournament::{
    Format, Game, GameOutcome, GameProgress, Plan, PlayerId, SeasonStanding, Standing, Tournament,
    Winner,
};

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct TournamentState<'a> {
    version: u64,
    status: Status,
    watch_id: WatchId,
    name: Option<&'a Name>,
    #[serde(flatten)]
    rules: NamedRules,
    clock: Option<TimeSetting>,
    chat: bool,
    /// What the organiser chose. Until the first round, the next two follow the number of players.
    plan: Plan,
    format: Format,
    last_round: u16,
    /// If it is set, each round after the first starts by itself this long after the last game ends.
    break_seconds: Option<u32>,
    /// During such a break, the time until the next round.
    starts_in_ms: Option<i64>,
    /// 0 before the first.
    round: u16,
    joining: bool,
    /// Whether the organiser has chosen to show the code.
    show_code: bool,
    /// The code for joining, while it is shown and joining is open.
    shown_code: Option<&'a JoinCode>,
    /// What a bye is worth, if it `counts`.
    bye_points: usize,
    /// In the order of rank.
    players: Vec<RankedPlayer<'a>>,
    /// On the socket, only the present round is listed.
    rounds: Vec<Vec<Pairing>>,
    /// Its place in its season, from 1.
    number: u16,
    /// The watch id of the season's first tournament.
    season_id: WatchId,
    /// The watch id of the tournament that led to this one.
    previous: Option<WatchId>,
    /// The watch id of the one that follows it, once that is made.
    next: Option<WatchId>,
    /// The totals over this tournament and those that led to it, best first.
    season: Vec<SeasonPlayer<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SeasonPlayer<'a> {
    player: PlayerId,
    name: &'a Name,
    label: &'a Name,
    /// Players with equal points share one.
    rank: u16,
    points: f64,
    /// Whether they are out of this tournament alone. They can then join it again with their token.
    left_out: bool,
}

impl<'a> From<SeasonStanding<'a>> for SeasonPlayer<'a> {
    fn from(
        SeasonStanding {
            rank,
            player,
            halves,
        }: SeasonStanding<'a>,
    ) -> Self {
        Self {
            player: player.id,
            name: &player.name,
            label: &player.label,
            rank,
            points: f64::from(halves) / 2.0,
            left_out: player.is_left_out,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[expect(clippy::struct_excessive_bools, reason = "they are fields of the API")]
struct RankedPlayer<'a> {
    player: PlayerId,
    name: &'a Name,
    /// The name to show. It has the player's number if another's is like it.
    label: &'a Name,
    rank: u16,
    points: f64,
    buchholz: f64,
    seeds: u32,
    left: bool,
    /// Whether they have `left` because the organiser removed them.
    removed: bool,
    /// Whether they left an all-play-all with under half of their games completed, so that none counts.
    annulled: bool,
    /// Whether they have forfeited twice running, and are not paired until they come back.
    resting: bool,
}

/// One game, which south opens. A bye has no `north`.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Pairing {
    /// From 1 in its round.
    number: u16,
    south: PlayerId,
    north: Option<PlayerId>,
    /// Where all play all, the player who has left and so forfeits to `south`, in place of a bye.
    leaver: Option<PlayerId>,
    /// Null for a bye, for a pair's second game until their first is over, and for a game that has no room.
    watch_id: Option<WatchId>,
    /// Null until it is decided.
    winner: Option<Winner>,
    outcome: Option<OutcomeKind>,
    /// Whether it is in the standings. Where all play all, some byes and an early leaver's games are not.
    counts: bool,
    /// Whether it is a pair's second game.
    second: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum OutcomeKind {
    Played,
    Ruled,
    Forfeited,
    BothForfeited,
    Bye,
    NotPlayed,
}

impl From<GameOutcome> for OutcomeKind {
    fn from(outcome: GameOutcome) -> Self {
        match outcome {
            GameOutcome::Played(_) => Self::Played,
            GameOutcome::Ruled(_) => Self::Ruled,
            GameOutcome::Forfeited { .. } => Self::Forfeited,
            GameOutcome::BothForfeited => Self::BothForfeited,
            GameOutcome::Bye => Self::Bye,
            GameOutcome::NotPlayed => Self::NotPlayed,
        }
    }
}

impl<'a> TournamentState<'a> {
    /// With the rounds from `first` on.
    pub fn new(tournament: &'a Tournament, first: u16, now: Uptime) -> Self {
        let (founding, (format, last_round)) = (tournament.founding(), tournament.schedule());
        let (cards, resting) = (tournament.scorecards(), tournament.resting());
        let ranked = |standing: Standing<'a>| RankedPlayer {
            player: standing.player.id,
            name: &standing.player.name,
            label: &standing.player.label,
            rank: standing.rank,
            points: f64::from(standing.halves) / 2.0,
            buchholz: f64::from(standing.buchholz_halves) / 2.0,
            seeds: standing.seeds,
            left: standing.player.has_left,
            removed: standing.player.was_removed,
            annulled: standing.is_annulled,
            resting: resting[usize::from(standing.player.id) - 1],
        };
        let pairing = |round, game: &Game| {
            let line = cards.line_of(round, game);
            let outcome = line.and_then(|line| line.outcome);
            Pairing {
                number: game.number,
                south: game.south,
                north: game.north,
                leaver: line
                    .and_then(|line| line.opponent)
                    .filter(|_| game.north.is_none()),
                watch_id: tournament.room_of(round, game).map(RoomId::watch_id),
                winner: outcome.map(Into::into),
                outcome: outcome.map(Into::into),
                counts: line.is_some_and(|line| line.counts),
                second: game.is_second,
            }
        };
        let rounds = (1..)
            .zip(tournament.rounds())
            .filter(|(round, _)| *round >= first);
        Self {
            version: tournament.version(),
            status: tournament.status(),
            watch_id: tournament.id().watch_id(),
            name: founding.name.as_ref(),
            rules: founding.position.rules().into(),
            clock: founding.time_control.map(Into::into),
            chat: founding.has_chat,
            plan: tournament.plan(),
            format,
            last_round,
            break_seconds: tournament.break_seconds(),
            starts_in_ms: tournament.break_ends().map(|ends| millis(ends.since(now))),
            round: tournament.round(),
            joining: tournament.is_joining_open(),
            show_code: tournament.is_code_shown(),
            shown_code: (tournament.is_code_shown() && tournament.is_joining_open())
                .then_some(&founding.code),
            bye_points: tournament.games_a_pair() * usize::from(cards.do_byes_score),
            players: tournament
                .standings(&cards)
                .into_iter()
                .map(ranked)
                .collect(),
            rounds: rounds
                .map(|(round, games)| games.iter().map(|game| pairing(round, game)).collect())
                .collect(),
            number: tournament.number(),
            season_id: tournament.first().watch_id(),
            previous: tournament.previous().map(RoomId::watch_id),
            next: tournament.next().map(RoomId::watch_id),
            season: tournament
                .season(&cards)
                .into_iter()
                .map(Into::into)
                .collect(),
        }
    }
}

/// A game of the present round, as it stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct WallBoard {
    /// Its number in the round.
    pub number: u16,
    /// Its room's.
    pub turn_id: u64,
    pub board: Board,
    pub clock: Option<Clock>,
    /// Whether the organiser has stopped its clocks.
    pub paused: bool,
}

impl WallBoard {
    pub fn new(
        number: u16,
        game: &GameProgress,
        control: Option<TimeControl>,
        now: Uptime,
    ) -> Self {
        let clock = control.zip(game.clock);
        Self {
            number,
            turn_id: game.turn_id,
            board: game.board,
            clock: clock.map(|(control, clock)| Clock::new(control, clock, now)),
            paused: game.is_paused,
        }
    }
}

/// What the server sends on a tournament's socket. A client sends only `hello` and `ping`.
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TournamentMessage<'a> {
    Welcome {
        /// Whose token the `hello` had.
        player: Option<PlayerId>,
        /// Whether the organiser has removed that player. One who was never paired is no longer in `players`.
        removed: bool,
        /// Whether the `hello` had the organiser's token as `organiser`.
        organiser: bool,
        /// Only for the organiser: the players who have neither this socket nor their present game's room open.
        #[serde(skip_serializing_if = "Option::is_none")]
        away: Option<&'a [PlayerId]>,
        /// The short code for joining. It is null through the watch link.
        code: Option<&'a JoinCode>,
        #[cfg_attr(feature = "schemars", schemars(with = "TournamentState"))]
        state: &'a RawValue,
        boards: Vec<WallBoard>,
        build: &'a str,
    },
    /// Changes are gathered, for longer before a larger crowd.
    Update {
        #[cfg_attr(feature = "schemars", schemars(with = "TournamentState"))]
        state: &'a RawValue,
    },
    /// The boards that have changed, at most ten times a second.
    Boards {
        boards: Vec<WallBoard>,
    },
    /// To the organiser, when the welcome's `away` has changed, at most twice a second.
    Away {
        players: &'a [PlayerId],
    },
    /// To a player whom the organiser has removed, before the update that shows it.
    Removed,
    /// To a socket whose player has been given a new token, so that its own holds no place.
    Relinked,
    Heartbeat {
        version: u64,
    },
}
