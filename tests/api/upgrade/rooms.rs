//! Rooms from an earlier release, and from a later one.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{answers_in, assert_holds, copy_of, databases, databases_of_format_5};
use crate::support::{Database, Server, Socket, any_legal_pit, kalah, number, text};

const KINDS_OF_EVENT: [&str; 15] = [
    "seated",
    "seat_asked",
    "seat_granted",
    "seat_refused",
    "revoked",
    "freed",
    "renamed",
    "moved",
    "ended",
    "offered",
    "declined",
    "took_back",
    "rematched",
    "said",
    "muted",
];

#[derive(Deserialize)]
struct Kept {
    id: String,
    /// Revoked and freed ones too.
    tokens: Vec<String>,
    answers: Value,
}

/// All that the API tells of a room, but for what depends on time or on the build.
async fn answers(server: &Server, id: &str, tokens: &[String]) -> Value {
    let mut state = server.state(id).await;
    state.as_object_mut().unwrap().remove("keep_days");
    if let Some(side) = state["clock"]["running"].as_str().map(str::to_owned) {
        state["clock"]["left_ms"][side].take();
        state["clock"]["starts_in_ms"].take();
    }
    let (mut games, mut seats) = (Vec::new(), Vec::new());
    for game in 1..=number(&state["game_number"]) {
        let path = |route| format!("/api/rooms/{id}/{route}?game_number={game}");
        let moves = server.json(&path("moves")).await;
        let history = server.json(&path("history")).await;
        let plies = history["plies"].as_array().unwrap();
        let boards: Vec<_> = plies.iter().map(|ply| &ply["board"]).collect();
        games.push(json!({"moves": moves, "boards": boards}));
    }
    for token in tokens {
        let mut socket = server.open(id).await;
        socket.send(&json!({"type": "hello", "token": token})).await;
        let answer = socket.news().await.unwrap();
        seats.push(json!(
            ["code", "seats", "key", "chat"].map(|field| &answer[field])
        ));
    }
    json!({"state": state, "games": games, "seats": seats})
}

/// A room's founding is no event, and is left out.
fn kinds_of_event(database: &Database) -> BTreeSet<String> {
    let kind = |json: &String| match serde_json::from_str(json).unwrap() {
        Value::String(kind) => Some(kind),
        Value::Object(event) if event.len() == 1 => event.keys().next().cloned(),
        _ => None,
    };
    database.events().iter().filter_map(kind).collect()
}

#[tokio::test]
async fn a_database_of_format_1_reads_the_same_and_plays_on() {
    reads_the_same_and_plays_on(copy_of("format-1"), "format-1", 7).await;
}

#[tokio::test]
async fn a_database_of_format_1_with_oware_reads_the_same_and_plays_on() {
    for (database, name) in databases("format-1-oware", "format-1-postgres").await {
        reads_the_same_and_plays_on(database, name, 10).await;
    }
}

#[tokio::test]
async fn a_database_of_format_5_with_every_game_reads_the_same_and_plays_on() {
    for (database, name) in databases_of_format_5().await {
        reads_the_same_and_plays_on(database, name, 21).await;
    }
}

async fn reads_the_same_and_plays_on(database: Database, name: &str, rooms: usize) {
    let kinds = KINDS_OF_EVENT.map(str::to_owned);
    assert!(kinds_of_event(&database).is_superset(&kinds.into()));

    let kept: Vec<Kept> = answers_in(&format!("{name}.json"));
    let server = Server::start_on(database).await;

    assert_eq!(kept.len(), rooms);
    for room in &kept {
        let now = answers(&server, &room.id, &room.tokens).await;
        assert_holds(&now, &room.answers, &room.id);

        let mut play = Play::join(&server, &room.id, &room.tokens[..2]).await;
        if now["state"]["status"] == "finished" {
            play.agree(0, "rematch").await;
        }
        play.moves(2).await;
    }
}

/// South's and north's sockets. Where one token plays, both are its.
struct Play {
    sockets: Vec<Socket>,
    state: Value,
    rng: fastrand::Rng,
}

impl Play {
    async fn join(server: &Server, id: &str, tokens: &[String]) -> Self {
        let mut sockets = Vec::new();
        for token in tokens {
            sockets.push(server.join(id, token).await);
        }
        let (state, rng) = (sockets[0].state.clone(), fastrand::Rng::with_seed(1));
        Self {
            sockets,
            state,
            rng,
        }
    }

    /// Sends a message that must change the room, and waits for any reply by the computer.
    async fn send(&mut self, side: usize, mut message: Value) {
        message["turn_id"] = self.state["turn_id"].clone();
        let (socket, before) = (&mut self.sockets[side], number(&self.state["version"]));
        socket.send(&message).await;
        let is_done = |heard: &Value| {
            let state = &heard["state"];
            assert_ne!(heard["type"], "error", "{message}: {heard}");
            let is_thinking =
                state["mode"] == "computer" && state["board"]["turn"] != state["maker"];
            state["version"].as_u64() > Some(before) && !is_thinking
        };
        self.state = socket.find("the change", is_done).await.unwrap()["state"].take();
    }

    async fn agree(&mut self, side: usize, kind: &str) {
        let offer = json!({"type": "offer", "kind": kind});
        self.send(side, offer).await;
        if !self.state["offer"].is_null() {
            let answer = json!({"type": "answer", "kind": kind, "accept": true});
            self.send(1 - side, answer).await;
        }
    }

    /// Up to `count` moves, with every swap and claim that comes up.
    async fn moves(&mut self, count: usize) {
        assert_eq!(self.state["status"], "playing");
        for _ in 0..count {
            let state = &self.state;
            let message = match state["claimable"].get(0) {
                _ if state["status"] != "playing" => return,
                _ if state["swappable"] == true => json!({"type": "swap"}),
                Some(pit) => json!({"type": "claim", "pit": pit}),
                None => json!({"type": "move", "pit": any_legal_pit(state, &mut self.rng)}),
            };
            let side = usize::from(state["board"]["turn"] == "north");
            self.send(side, message).await;
        }
    }
}

#[tokio::test]
async fn a_room_that_a_newer_release_wrote_to_is_refused_and_left_as_it_is() {
    let strangers = [
        (r#""pie":"#, r#""gravity":1,"pie":"#, "gravity"),
        (r#""kalah""#, r#""bao""#, "bao"),
        (r#""seated""#, r#""summoned""#, "summoned"),
        (r#""seated":{"#, r#""seated":{"handicap":2,"#, "handicap"),
    ];
    for (known, unknown, name) in strangers {
        let mut server = Server::start().await;
        let strange = server.make_room(&kalah()).await;
        server.sit(&strange.id).await;
        server.kill().await;
        let database = server.database.clone();
        database.execute(&format!(
            "UPDATE events SET json = replace(json, '{known}', '{unknown}')"
        ));
        let stored = BTreeSet::from_iter(database.events());

        let server = Server::start_on(database).await;
        let refusal = server.ask_for_seat(&strange.id, &json!({})).await.json(500);
        let message = text(&refusal["error"]["message"]);
        assert!(message.contains(name), "{message}");
        assert!(message.contains("a newer Siembra"), "{message}");
        assert_eq!(BTreeSet::from_iter(server.database.events()), stored);

        let other = server.make_room(&kalah()).await;
        server.sit(&other.id).await;
    }
}

/// The release of format 1 refuses a higher format as it starts.
#[tokio::test]
async fn an_upgraded_database_keeps_out_the_release_that_passes_over_options() {
    let server = Server::start_on(copy_of("format-1")).await;
    let file = rusqlite::Connection::open(server.database.file()).unwrap();
    let format = file.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    assert!(format.unwrap() > 1);
}
