//! A head start, from making the room to its record.

use serde_json::{Value, json};

use crate::support::{Server, column, text};

fn with_head_start(game: &str, seeds: u8) -> Value {
    json!({"game": game, "first": "south", "head_start": {"side": "north", "seeds": seeds}})
}

#[tokio::test]
async fn the_seeds_come_from_the_other_row_and_the_record_says_so() {
    let server = Server::start().await;
    let games = server.json("/api/games").await;
    for game in column(&games["games"], "name") {
        let usual = server.make_room(&json!({"game": game})).await;
        let usual = server.state(&usual.id).await["board"]["pits"]["north"].take();
        let room = server.make_room(&with_head_start(&text(&game), 12)).await;
        let state = server.state(&room.id).await;
        let row: Vec<u64> = serde_json::from_value(usual.clone()).unwrap();
        let gives = |pit: usize| (pit..12).step_by(row.len()).count() as u64;
        let left: Vec<_> = (0..row.len()).map(|pit| row[pit] - gives(pit)).collect();
        assert_eq!(
            state["board"]["pits"],
            json!({"south": left, "north": usual})
        );
        assert_eq!(state["board"]["stores"], json!({"south": 0, "north": 12}));
        assert_eq!(state["head_start"], json!({"side": "north", "seeds": 12}));
        assert_eq!(state["set_up"], false);

        let record = server.get(&format!("/api/rooms/{}/record", room.id)).await;
        assert!(
            record.body.contains("[HeadStart \"North 12\"]"),
            "{}",
            record.body
        );
        let read = server
            .post_bytes("/api/records", record.body)
            .await
            .json(200);
        assert_eq!(
            (&read["position"], &read["warnings"]),
            (&state["board"], &json!([]))
        );
    }
}

#[tokio::test]
async fn a_random_start_passes_over_the_pits_that_it_has_emptied() {
    let server = Server::start().await;
    let mut request = with_head_start("kalah", 12);
    request["options"] = json!({"seeds": 3, "start": "random"});
    request["position"] = json!({
        "pits": {"south": [0, 0, 0, 0, 0, 6], "north": [1, 1, 1, 1, 2, 12]},
        "stores": {"south": 0, "north": 12},
        "turn": "south",
    });
    let room = server.make_room(&request).await;
    assert_eq!(server.state(&room.id).await["board"], request["position"]);
}

#[tokio::test]
async fn a_typed_record_needs_no_board_for_its_head_start() {
    let server = Server::start().await;
    let read = async |tags: &str| {
        let record = format!("[Variant \"Kalah\"]\n{tags}\n1. F");
        server.post_bytes("/api/records", record).await
    };
    for typed in [
        "[HeadStart \"North 3\"]",
        "[head_start \"3, north\"]",
        "[HEADSTART \"N +3\"]",
    ] {
        let board = read(typed).await.json(200)["position"].take();
        assert_eq!(board["pits"]["south"], json!([3, 3, 3, 4, 4, 4]), "{typed}");
    }
    let even = "[FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-S\"]";
    for (tags, cause) in [
        ("[HeadStart \"3\"]".to_owned(), "North 3"),
        ("[HeadStart \"North 13\"]".to_owned(), "1 to 12"),
        (
            format!("[HeadStart \"North 3\"]\n{even}"),
            "does not have this head start",
        ),
    ] {
        assert!(
            read(&tags)
                .await
                .error(400, "invalid_record")
                .contains(cause),
            "{tags}"
        );
    }
}

#[tokio::test]
async fn it_is_refused_with_the_reason() {
    let server = Server::start().await;
    let board = json!({
        "pits": {"south": [4, 4, 4, 4, 4, 4], "north": [4, 4, 4, 4, 4, 4]},
        "stores": {"south": 0, "north": 0},
        "turn": "south",
    });
    for (field, value, code, cause) in [
        (
            "options",
            json!({"pie": true}),
            "invalid_head_start",
            "swap",
        ),
        ("position", board, "invalid_head_start", "position"),
        (
            "head_start",
            json!({"side": "north", "seeds": 0}),
            "invalid_head_start",
            "1 to 12",
        ),
        (
            "head_start",
            json!({"side": "north", "seeds": 13}),
            "invalid_head_start",
            "1 to 12",
        ),
        (
            "head_start",
            json!({"side": "north", "seeds": -1}),
            "bad_request",
            "seeds",
        ),
        (
            "head_start",
            json!({"side": "east", "seeds": 1}),
            "bad_request",
            "side",
        ),
    ] {
        let mut request = with_head_start("kalah", 3);
        request[field] = value;
        let message = server.post("/api/rooms", &request).await.error(400, code);
        assert!(
            message.contains("head_start") && message.contains(cause),
            "{message}"
        );
    }
    let answer = server
        .post("/api/tournaments", &with_head_start("kalah", 3))
        .await;
    assert!(answer.error(400, "bad_request").contains("head_start"));
}
