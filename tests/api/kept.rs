//! What the server helps a browser to keep: its cookies, and copies for another device.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Answer, Server, column};

/// A browser's cookies, the oldest first.
#[derive(Default)]
struct Browser(Vec<String>);

impl Browser {
    async fn ask(&self, server: &Server, body: &Value) -> Answer {
        let request = server.request(Method::POST, "/api/browser/kept").json(body);
        let request = request.header("cookie", self.0.join("; "));
        Answer::to(request.header("x-siembra-page", "1")).await
    }

    /// Sends until there is no more, and checks the limits after every answer.
    async fn keep(&mut self, server: &Server, body: &Value) -> Value {
        for _ in 0..30 {
            let answer = self.ask(server, body).await;
            let headers = answer.headers.iter();
            let size = headers.map(|(name, value)| name.as_str().len() + value.len() + 4);
            assert!(size.sum::<usize>() < 3800);
            for line in answer.headers.get_all("set-cookie") {
                let (cookie, attributes) = line.to_str().unwrap().split_once("; ").unwrap();
                assert!(attributes.starts_with("HttpOnly; SameSite=Strict; Max-Age="));
                let name = cookie.split_inclusive('=').next().unwrap();
                let at = self.0.iter().position(|held| held.starts_with(name));
                match (at, attributes.ends_with("Max-Age=0")) {
                    (Some(at), true) => drop(self.0.remove(at)),
                    (Some(at), false) => self.0[at] = cookie.into(),
                    (None, _) => self.0.push(cookie.into()),
                }
            }
            assert!(self.0.len() <= 140 && self.0.join("; ").len() <= 7400);
            let answer = answer.json(200);
            if answer["more"] == false {
                return answer;
            }
        }
        panic!("there is always more");
    }
}

fn item(name: impl std::fmt::Display, length: usize) -> Value {
    json!({"name": name.to_string(), "value": "x".repeat(length)})
}

fn seat(number: u32, mode: &str) -> Value {
    let id = format!("{number:032x}");
    json!({"id": id, "token": id, "game": "kalah", "seats": ["south"], "mode": mode})
}

fn names(answer: &Value) -> Vec<Value> {
    let mut names = column(&answer["items"], "name");
    names.sort_by_key(Value::to_string);
    names
}

#[tokio::test]
async fn items_come_back_until_they_are_deleted() {
    let (server, mut browser) = (Server::start().await, Browser::default());
    let name = json!({"name": "my.name", "value": {"is": ["கலை; =", 1.5, false]}});
    let body = json!({"items": [name, item("b", 1)], "keep": [seat(1, "online")]});
    browser.keep(&server, &body).await;
    assert!(browser.0.contains(&"kept.b=Ingi".into()));

    let damaged = ["kept.c=!", "kept.d=ew", "kept.E=MQ", "kept.f=", "seat.g=h"];
    browser.0.extend(damaged.map(String::from));
    let body = json!({"items": [{"name": "b", "value": null}, item("my.name", 800)]});
    let answer = browser.keep(&server, &body).await;
    assert_eq!(answer["items"], json!([name]));
    assert_eq!(column(&answer["seats"], "game"), ["kalah"]);

    for name in ["", "A", "a=b", "a;", &"a".repeat(81)] {
        let body = json!({"items": [item(name, 1)]});
        let refusal = browser.ask(&server, &body).await.error(400, "bad_request");
        assert!(refusal.contains("items[0].name"));
    }
}

#[tokio::test]
async fn the_dearest_items_stay_and_seats_get_the_rest() {
    let (server, mut browser) = (Server::start().await, Browser::default());
    let seats: Vec<_> = (1..80).map(|number| seat(number, "online")).collect();
    let body = json!({"keep": seats, "items": [item("old", 500), item("small", 1)]});
    let roomy = browser.keep(&server, &body).await;

    let items = ["a", "b", "c", "d", "e"].map(|name| item(name, 700));
    let body = json!({"keep": seats, "items": items});
    let tight = browser.keep(&server, &body).await;
    assert_eq!(names(&tight), ["a", "b", "c", "d", "small"]);
    let (before, after) = (column(&roomy["seats"], "id"), column(&tight["seats"], "id"));
    assert!(before.len() > 55 && (30..40).contains(&after.len()));
    assert!(after.contains(&seats[0]["id"]));
}

#[tokio::test]
async fn repeating_any_request_ends_within_the_limits() {
    let (server, mut browser) = (Server::start().await, Browser::default());
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let (count, longest) = rng.choice([(150, 2), (30, 200), (8, 900)]).unwrap();
        let items: Vec<_> = (0..count)
            .map(|_| item(rng.usize(..count * 2), rng.usize(..longest)))
            .collect();
        let keep: Vec<_> = (0..rng.u8(..60))
            .map(|_| seat(rng.u32(1..99), rng.choice(["online", "local"]).unwrap()))
            .collect();
        let body = json!({"items": items, "keep": keep});
        let answer = browser.keep(&server, &body).await;
        let held = names(&answer).len() + column(&answer["seats"], "id").len();
        assert_eq!(held, browser.0.len());
        let again = browser.ask(&server, &body).await;
        assert!(!again.headers.contains_key("set-cookie"));
    }
}

#[tokio::test]
async fn a_transfer_holds_48_kib() {
    let server = Server::start().await;
    let path = format!("/api/transfers/{}", "ab".repeat(32));
    let put = |body| Answer::to(server.request(Method::PUT, &path).json(body));
    let [fits, too_long] = [64, 66].map(|kib| json!({"sealed": "A".repeat(kib * 1024)}));
    put(&too_long).await.error(413, "too_large");
    put(&fits).await.json(201);
    assert_eq!(server.json(&path).await, fits);
}
