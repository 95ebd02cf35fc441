//! What a room says of how it was set up, and the names of two people at one device.

use serde_json::{Value, json};

use crate::support::{Server, column, kalah, kalah_last_move};

async fn how_set_up(server: &Server, body: &Value) -> Value {
    let state = server.state(&server.make_room(body).await.id).await;
    json!([state["set_up"], state["changed_options"]])
}

#[tokio::test]
async fn the_state_says_what_is_unusual_about_a_game() {
    let server = Server::start().await;
    for game in column(&server.json("/api/games").await["games"], "name") {
        let usual = how_set_up(&server, &json!({"game": game})).await;
        assert_eq!(usual, json!([false, []]), "{game}");
    }
    let dealt = json!({"game": "kalah", "options": {"start": "random", "pie": false}});
    assert_eq!(how_set_up(&server, &dealt).await, json!([false, ["start"]]));
    let line = json!({"game": "oware", "moves": [0]});
    assert_eq!(how_set_up(&server, &line).await, json!([true, []]));

    let mut table = server.table(&kalah_last_move()).await;
    assert_eq!(table.play(5).await["state"]["set_up"], true);
    table.south.offer("rematch").await;
    table.hear().await;
    table.north.accept("rematch").await;
    assert_eq!(table.hear().await["state"]["set_up"], false);
}

#[tokio::test]
async fn two_people_at_one_device_have_names() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "mode": "local", "names": {"north": "Kavi"}});
    let room = server.make_room(&body).await;
    let mut both = server.join(&room.id, &room.token).await;
    assert_eq!(both.state["names"], json!({"south": null, "north": "Kavi"}));
    both.send(&json!({"type": "name", "name": "Ana"})).await;
    both.expect_error("not_allowed").await;
    let name = json!({"type": "name", "name": "Ana", "side": "south"});
    both.change(&name).await;

    let server = server.crash_and_restart().await;
    let record = server.get(&format!("/api/rooms/{}/record", room.id)).await;
    assert!(record.body.contains("[South \"Ana\"]\n[North \"Kavi\"]"));
}

#[tokio::test]
async fn nobody_names_a_seat_that_is_not_theirs() {
    let server = Server::start().await;
    let body = json!({"game": "kalah", "names": {"north": "Kavi"}});
    let refusal = server.post("/api/rooms", &body).await;
    assert!(refusal.error(400, "bad_request").contains("names"));
    let body = json!({"game": "kalah", "mode": "local", "names": {"north": "a\nb"}});
    let refusal = server.post("/api/rooms", &body).await;
    refusal.error(400, "invalid_name");

    let mut table = server.table(&kalah()).await;
    let name = json!({"type": "name", "name": "Ana", "side": "south"});
    table.north.send(&name).await;
    table.north.expect_error("not_allowed").await;
    assert_eq!(table.south.change(&name).await["names"]["south"], "Ana");
}
