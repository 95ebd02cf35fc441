//! A tournament, as its organiser and its players hold it.

use serde_json::{Value, json};

use super::{Answer, Server, Socket, number, text};

#[derive(serde::Deserialize)]
pub struct Tournament {
    /// The answer to making it.
    pub made: Value,
    /// The players' tokens, by their numbers from 1.
    pub tokens: Vec<String>,
}

impl Server {
    pub async fn tournament(&self, settings: &Value, names: &[&str]) -> Tournament {
        let made = self.post("/api/tournaments", settings).await.json(201);
        let mut tournament = Tournament {
            made,
            tokens: Vec::new(),
        };
        for name in names {
            let joined = tournament
                .post(self, "players", &json!({"name": name}))
                .await
                .json(201);
            tournament.tokens.push(text(&joined["token"]));
            assert_eq!(joined["player"], tournament.tokens.len());
        }
        tournament
    }
}

impl Tournament {
    pub fn path(&self, id: &str) -> String {
        format!("/api/tournaments/{}", text(&self.made[id]))
    }

    pub fn token(&self, player: &Value) -> &str {
        &self.tokens[usize::try_from(number(player)).unwrap() - 1]
    }

    pub async fn post(&self, server: &Server, route: &str, body: &Value) -> Answer {
        server
            .post(&format!("{}/{route}", self.path("id")), body)
            .await
    }

    pub async fn state(&self, server: &Server) -> Value {
        server.json(&self.path("watch_id")).await
    }

    /// The games of its present round.
    pub async fn games(&self, server: &Server) -> Value {
        let mut state = self.state(server).await;
        state["rounds"].as_array_mut().unwrap().pop().unwrap()
    }

    pub async fn download(&self, server: &Server, file: &str) -> String {
        server
            .get(&format!("{}/{file}", self.path("watch_id")))
            .await
            .body
    }

    pub async fn start(&self, server: &Server, round: usize) -> Answer {
        let body = json!({"token": self.made["token"], "round": round});
        self.post(server, "rounds", &body).await
    }

    pub async fn change(&self, server: &Server, change: Value) -> Answer {
        let body = json!({"token": self.made["token"], "change": change});
        self.post(server, "changes", &body).await
    }

    pub async fn make_change(&self, server: &Server, change: Value) {
        self.change(server, change).await.json(200);
    }

    pub async fn room(&self, server: &Server, player: &Value) -> Value {
        self.post(server, "game", &json!({"token": self.token(player)}))
            .await
            .json(200)["room"]
            .take()
    }

    pub async fn seat(&self, server: &Server, player: &Value) -> Socket {
        server
            .join(&text(&self.room(server, player).await), self.token(player))
            .await
    }

    pub async fn resign(&self, server: &Server, player: &Value) {
        let mut socket = self.seat(server, player).await;
        socket.change(&json!({"type": "resign"})).await;
    }

    /// A socket through the players' link, and its welcome. `hello` needs no `type`.
    pub async fn enter(&self, server: &Server, mut hello: Value) -> (Socket, Value) {
        let path = format!("{}/ws", self.path("id"));
        let mut socket = server.upgrade(&path).await.unwrap();
        hello["type"] = json!("hello");
        socket.send(&hello).await;
        let welcome = socket.expect("welcome").await;
        (socket, welcome)
    }

    pub async fn wall(&self, server: &Server) -> Socket {
        let mut socket = server
            .upgrade(&format!("{}/ws", self.path("watch_id")))
            .await
            .unwrap();
        socket.hello(None).await;
        socket
    }
}
