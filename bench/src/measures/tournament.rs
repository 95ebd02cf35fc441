//! A round of the largest tournament, with a crowd at its wall.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep_until;
use tokio_tungstenite::tungstenite::Message;

use crate::client::{Client, http};
use crate::load::{ARRIVING, Load, percentile};
use crate::peers::{Json, Room, Siembra, answer};
use crate::report::Report;
use crate::rig::{ROUNDS, Rig, Subject};
use crate::table::{Table, kalah};

const GAMES: u32 = 128;
const WATCHERS: usize = 500;
/// Fewer than any of the games has.
const MOVES: u32 = 8;
const PACE: Duration = Duration::from_secs(1);

/// When each move was sent, by its game's number and the `turn_id` that it led to.
type Sent = HashMap<(u32, u64), Instant>;

pub async fn measure(rig: &Rig, report: &mut Report) -> Result<()> {
    for _ in 0..ROUNDS {
        let (server, peer) = rig.start(Subject::Siembra).await?;
        let mut plain = Load::seat(&peer, GAMES).await?.play(MOVES, PACE).await?;
        report.add(
            "tournament_move_ms",
            "plain_rooms",
            percentile(&mut plain, 50),
        );

        let (wall, tables) = start(&server.url, report).await?;
        let arrivals = stream::iter(0..WATCHERS).map(|_| enter(&wall));
        let watchers: Vec<_> = arrivals.buffered(ARRIVING).try_collect().await?;
        let last = tables.last().context("no games")?.turn_id() + u64::from(MOVES);
        let watching: JoinSet<_> = watchers.into_iter().map(|it| watch(it, last)).collect();
        let (sent, mut times) = play(tables).await?;
        report.add(
            "tournament_move_ms",
            "500_watchers",
            percentile(&mut times, 50),
        );

        let mut delays = Vec::new();
        for heard in watching.join_all().await {
            delays.extend(delays_of(&heard?, &sent)?);
        }
        report.add("p99_ms_to_the_wall", "siembra", percentile(&mut delays, 99));
    }
    Ok(())
}

/// Pairs the first round. Returns the wall's address, and the games in order.
async fn start(server: &str, report: &mut Report) -> Result<(String, Vec<Table>)> {
    let http = http();
    let post = async |url: &str, body| answer::<Value>(http.post(url).json(&body)).await;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let all = format!("{server}/api/tournaments");
    let made = post(&all, json!({"game": "kalah", "format": "swiss"})).await?;
    let [url, wall] = ["id", "watch_id"].map(|id| format!("{all}/{}", text(&made[id])));
    let mut tokens = HashMap::new();
    for player in 0..2 * GAMES {
        let joined = post(
            &format!("{url}/players"),
            json!({"name": player.to_string()}),
        )
        .await?;
        tokens.insert(joined["player"].as_u64(), text(&joined["token"]));
    }

    let (began, first) = (Instant::now(), json!({"token": made["token"], "round": 1}));
    http.post(format!("{url}/rounds"))
        .json(&first)
        .send()
        .await?
        .error_for_status()?;
    report.add(
        "ms_to_pair_256_players",
        "siembra",
        began.elapsed().as_secs_f64() * 1e3,
    );

    let (state, mut tables) = (answer::<Value>(http.get(&url)).await?, Vec::new());
    for (game, seed) in state["rounds"][0]
        .as_array()
        .context("no round")?
        .iter()
        .zip(0..)
    {
        let tokens = ["south", "north"].map(|side| &tokens[&game[side].as_u64()]);
        let id = text(&post(&format!("{url}/game"), json!({"token": tokens[0]})).await?["room"]);
        let url = format!("{server}/api/rooms/{id}");
        let clients = try_join_all(tokens.map(|token| Siembra::greet(&url, Some(token)))).await?;
        let room = Room {
            id,
            key: tokens[0].clone(),
        };
        tables.push(Table::new(room, clients, kalah(), seed));
    }
    Ok((wall, tables))
}

async fn enter(wall: &str) -> Result<Client> {
    let mut client = Client::connect(&format!("{wall}/ws"), Json::default()).await?;
    client.send(r#"{"type":"hello"}"#.into()).await?;
    client.receive().await?;
    Ok(client)
}

async fn play(tables: Vec<Table>) -> Result<(Sent, Vec<Duration>)> {
    let began = Instant::now();
    let games = (1..).zip(tables).map(async |(game, mut table)| {
        let mut moves = Vec::new();
        for made in 0..MOVES {
            sleep_until((began + PACE * game / GAMES + PACE * made).into()).await;
            let (sent, time) = (Instant::now(), table.play_on().await?);
            moves.push((((game, table.turn_id()), sent), time));
        }
        anyhow::Ok(moves)
    });
    Ok(try_join_all(games).await?.into_iter().flatten().unzip())
}

/// Keeps what comes until the last game's `last` turn. It is read later, as real watchers do not share one core.
async fn watch(mut client: Client, last: u64) -> Result<Vec<(Instant, Message)>> {
    let (end, mut heard) = (format!(r#""number":{GAMES},"turn_id":{last},"#), Vec::new());
    loop {
        let message = client.receive().await?;
        let is_last = message.to_text()?.contains(&end);
        heard.push((Instant::now(), message));
        if is_last {
            return Ok(heard);
        }
    }
}

fn delays_of(heard: &[(Instant, Message)], sent: &Sent) -> Result<Vec<Duration>> {
    #[derive(Deserialize)]
    struct Boards {
        #[serde(default)]
        boards: Vec<Shown>,
    }
    #[derive(Deserialize)]
    struct Shown {
        number: u32,
        turn_id: u64,
    }
    let mut delays = Vec::new();
    for (at, message) in heard {
        let Boards { boards } = serde_json::from_str(message.to_text()?)?;
        let moves = boards
            .iter()
            .filter_map(|it| sent.get(&(it.number, it.turn_id)));
        delays.extend(moves.map(|sent| at.duration_since(*sent)));
    }
    Ok(delays)
}
