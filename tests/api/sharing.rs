//! What the page asks for besides a room: names, previews, QR codes and worked examples.

use reqwest::Method;
use serde_json::json;

use crate::support::{Answer, Server, kalah, pallankuzhi};

#[tokio::test]
async fn names_are_kept_as_written_and_stay_out_of_the_page() {
    let server = Server::start().await;
    let markup = "<b>\"{{build}}\"</b>";
    let room = server
        .make_room(&json!({"game": "kalah", "name": markup}))
        .await;
    server
        .ask_for_seat(&room.id, &json!({"name": " வடக்கு "}))
        .await
        .json(201);
    let mut maker = server.join(&room.id, &room.token).await;
    assert_eq!(
        maker.state["names"],
        json!({"south": markup, "north": "வடக்கு"})
    );
    assert!(
        !server
            .get(&format!("/r/{}", room.id))
            .await
            .body
            .contains("<b>")
    );

    for bad in ["x".repeat(31), "two\nlines".into(), "a\u{202e}b".into()] {
        maker.send(&json!({"type": "name", "name": bad})).await;
        maker.expect_error("invalid_name").await;
        let body = json!({"game": "kalah", "name": bad});
        server
            .post("/api/rooms", &body)
            .await
            .error(400, "invalid_name");
    }
    maker.change(&json!({"type": "name", "name": ""})).await;
    let names = &server.crash_and_restart().await.state(&room.id).await["names"];
    assert_eq!(*names, json!({"south": null, "north": "வடக்கு"}));
}

#[tokio::test]
async fn landings_show_where_the_first_lap_ends() {
    let server = Server::start().await;
    let landings = &server.table(&kalah()).await.south.state["landings"];
    assert_eq!(landings[1], json!({"side": "south", "pit": 5}));
    assert_eq!(landings[2], json!({"side": "south", "pit": null}));
    assert_eq!(landings[3], json!({"side": "north", "pit": 0}));
    let relayed = &server.table(&pallankuzhi()).await.south.state["landings"];
    assert_eq!(relayed[0], json!({"side": "south", "pit": 4}));
}

#[tokio::test]
async fn a_link_previews_with_a_title_a_line_and_a_picture() {
    let server = Server::start().await;
    let room = server.make_room(&pallankuzhi()).await;
    for (id, title) in [(&room.id, "Play Pallankuzhi"), (&room.watch_id, "Watch")] {
        let page = server.get(&format!("/r/{id}")).await.body;
        let content = |property: &str| {
            let (_, rest) = page
                .split_once(&format!("\"{property}\" content=\""))
                .unwrap();
            rest.split('"').next().unwrap()
        };
        assert!(content("og:title").starts_with(title));
        assert!(content("og:description").ends_with('.'));
        let (_, path) = content("og:image").split_once(&server.address).unwrap();
        assert_eq!(server.get(path).await.header("content-type"), "image/png");
        assert!(!page.contains("{{"));
    }
    assert_eq!(server.state(&room.id).await["status"], "waiting");
}

#[tokio::test]
async fn a_qr_code_holds_no_markup_from_its_text() {
    let server = Server::start().await;
    let code = server.get("/api/qr?text=%3Cscript%3E").await;
    assert_eq!(code.header("content-type"), "image/svg+xml");
    assert!(code.body.contains("<path") && !code.body.contains("script"));
    let long = format!("/api/qr?text={}", "x".repeat(401));
    server.get(&long).await.error(413, "too_large");
    server.get("/api/qr").await.error(400, "bad_request");
}

#[tokio::test]
async fn the_server_names_its_public_address() {
    let server = Server::start_with(&["--public-url", "https://example.org/mancala/"]).await;
    let answer = Answer::to(server.request(Method::GET, "/api/server"))
        .await
        .json(200);
    assert_eq!(answer["public_url"], "https://example.org/mancala");
    assert_eq!(answer["lan_urls"], json!([]));
}

#[tokio::test]
async fn an_example_plays_as_a_room_does() {
    let server = Server::start().await;
    let update = server.table(&pallankuzhi()).await.play(0).await;
    let line = json!({"game": "pallankuzhi", "moves": [0]});
    let ply = &server.post("/api/play", &line).await.json(200)["plies"][0];
    assert_eq!(
        (&ply["steps"], &ply["board"]),
        (&update["steps"], &update["state"]["board"])
    );

    let twice = server
        .post("/api/play", &json!({"game": "kalah", "moves": [2, 2]}))
        .await;
    assert_eq!(
        twice.error(400, "bad_request"),
        "moves[1]: south cannot sow pit 2 now"
    );
}
