//! Where the absolute addresses in an answer come from.

use reqwest::Method;
use serde_json::Value;

use crate::support::{Answer, Server, kalah, text};

async fn make_room_as(server: &Server, host: &str) -> Answer {
    let request = server.request(Method::POST, "/api/rooms").json(&kalah());
    let request = request.header("x-forwarded-host", "forwarded.example");
    Answer::to(request.header("host", host)).await
}

#[track_caller]
fn assert_links_begin(made: &Value, base: &str) {
    assert_eq!(made["url"], format!("{base}/r/{}", text(&made["id"])));
    let watch_id = text(&made["watch_id"]);
    assert_eq!(made["watch_url"], format!("{base}/r/{watch_id}"));
}

#[tokio::test]
async fn each_requests_own_host_makes_its_links() {
    let server = Server::start().await;
    for host in ["one.example", "two.example:81", "[::1]:81", &server.address] {
        let made = make_room_as(&server, host).await.json(201);
        assert_links_begin(&made, &format!("http://{host}"));
    }
}

#[tokio::test]
async fn a_malformed_host_is_refused() {
    let server = Server::start().await;
    for host in [
        "",
        "a b",
        "one.example/path",
        "one.example?query",
        "user@one.example",
        "one.example:port",
        "\"><b>",
    ] {
        println!("{host}");
        make_room_as(&server, host).await.error(400, "bad_request");
    }
}

#[tokio::test]
async fn the_public_url_beats_the_host_and_keeps_its_sub_path() {
    for (flag, base) in [
        ("https://play.example", "https://play.example"),
        ("https://play.example/a/b", "https://play.example/a/b"),
        ("http://play.example:81/a/", "http://play.example:81/a"),
    ] {
        let server = Server::start_with(&["--public-url", flag]).await;
        let made = make_room_as(&server, "other.example").await.json(201);
        assert_links_begin(&made, base);
    }
}
