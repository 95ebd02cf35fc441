//! A tournament as anyone may see it, and its socket's messages. No secret id is ever in its state.

use serde::Serialize;
use serde_json::value::RawValue;
use siembra_core::{Board, Side};
use tungstenite::Utf8Bytes;

use super::moves::NamedRules;
use super::state::{Clock, TimeSetting};
use crate::ids::{JoinCode, WatchId};
use crate::json::to_json;
use crate::machine::Machine;
use crate::room::{Name, Status};
use crate::tournament::{Format, Game, Plan, PlayerId, Standing, Tournament};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct TournamentState<'a> {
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
    /// 0 before the first.
    round: u16,
    joining: bool,
    /// What a bye is worth.
    bye_points: usize,
    /// In the order of rank.
    players: Vec<RankedPlayer<'a>>,
    /// On the socket, only the present round is listed.
    rounds: Vec<Vec<Pairing>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
}

/// One game, which south opens. A bye has no `north`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Pairing {
    /// From 1 in its round.
    number: u16,
    south: PlayerId,
    north: Option<PlayerId>,
    /// Null for a bye, and for a pair's second game until their first is over.
    watch_id: Option<WatchId>,
    winner: Option<Winner>,
    /// Whether it is a pair's second game.
    second: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Winner {
    South,
    North,
    Draw,
}

impl<'a> TournamentState<'a> {
    /// With the rounds from `first` on.
    pub(crate) fn new(tournament: &'a Tournament, first: u16) -> Self {
        let (founding, (format, last_round)) = (tournament.founding(), tournament.schedule());
        let ranked = |Standing {
                          rank,
                          player,
                          tally,
                      }: Standing<'a>| RankedPlayer {
            player: player.id,
            name: &player.name,
            label: &player.label,
            rank,
            points: f64::from(tally.halves) / 2.0,
            buchholz: f64::from(tally.buchholz_halves) / 2.0,
            seeds: tally.seeds,
            left: player.has_left,
        };
        let pairing = |round, game: &Game| Pairing {
            number: game.number,
            south: game.south,
            north: game.north,
            watch_id: (tournament.is_due(round, game))
                .then(|| tournament.id().of_game(round, game.number).watch_id()),
            winner: game.result.map(|result| match result.winner {
                Some(Side::South) => Winner::South,
                Some(Side::North) => Winner::North,
                None => Winner::Draw,
            }),
            second: game.is_second,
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
            round: tournament.round(),
            joining: tournament.is_joining_open(),
            bye_points: tournament.games_a_pair() * usize::from(tournament.do_byes_score()),
            players: tournament.standings().into_iter().map(ranked).collect(),
            rounds: rounds
                .map(|(round, games)| games.iter().map(|game| pairing(round, game)).collect())
                .collect(),
        }
    }
}

/// A game of the present round, as it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct WallBoard {
    /// Its number in the round.
    pub(crate) number: u16,
    /// Its room's.
    pub(crate) turn_id: u64,
    pub(crate) board: Board,
    pub(crate) clock: Option<Clock>,
}

/// What the server sends on a tournament's socket. A client sends only `hello` and `ping`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum TournamentMessage<'a> {
    Welcome {
        /// Whose token the `hello` had.
        player: Option<PlayerId>,
        /// The short code for joining. The watch link never gives it.
        code: Option<&'a JoinCode>,
        #[cfg_attr(test, schemars(with = "TournamentState"))]
        state: &'a RawValue,
        boards: Vec<WallBoard>,
        build: &'a str,
    },
    /// Changes are gathered, for longer before a larger crowd.
    Update {
        #[cfg_attr(test, schemars(with = "TournamentState"))]
        state: &'a RawValue,
    },
    /// The boards that have changed, at most ten times a second.
    Boards {
        boards: Vec<WallBoard>,
    },
    Heartbeat {
        version: u64,
    },
}

impl TournamentMessage<'_> {
    pub(crate) fn encode(&self) -> Utf8Bytes {
        to_json(self).into()
    }
}
