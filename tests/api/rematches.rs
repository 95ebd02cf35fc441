//! A rematch on other terms.

use serde_json::{Value, json};

use crate::support::{Server, Table, kalah, text};

fn offer(setup: &Value) -> Value {
    json!({"type": "offer", "kind": "rematch", "setup": setup})
}

impl Table {
    async fn resign(&mut self) {
        self.north.send(&json!({"type": "resign"})).await;
        self.hear().await;
    }

    /// Gives what north is shown of south's offer.
    async fn propose(&mut self, setup: &Value) -> Value {
        self.south.send(&offer(setup)).await;
        self.hear().await["state"]["offer"]["setup"].take()
    }

    async fn agree(&mut self) -> Value {
        self.north.accept("rematch").await;
        self.hear().await["state"].take()
    }
}

#[tokio::test]
async fn the_room_goes_on_and_each_game_keeps_its_own_rules() {
    let server = Server::start().await;
    let request = json!({"game": "kalah", "first": "south", "options": {"seeds": 3}});
    let mut table = server.table(&request).await;
    table.play(0).await;
    table.resign().await;
    let head_start = json!({"side": "north", "seeds": 2});
    let setup =
        json!({"game": "oware", "clock": {"days": 3}, "first": "south", "head_start": head_start});
    assert_eq!(table.propose(&setup).await, setup);

    // The offer outlives a crash.
    let (room, north_token) = (table.room, table.north_token);
    let server = server.crash_and_restart().await;
    let mut table = Table {
        south: server.join(&room.id, &room.token).await,
        north: server.join(&room.id, &north_token).await,
        room,
        north_token,
    };
    let mut watcher = server.watch(&table.room.watch_id).await;
    let state = table.agree().await;
    assert_eq!(watcher.expect("update").await["state"], state);
    assert_eq!(
        (&state["game"], &state["game_number"]),
        (&json!("oware"), &json!(2))
    );
    assert_eq!(state["score"], json!({"south": 1, "north": 0, "draws": 0}));
    assert_eq!(state["board"]["pits"]["south"], json!([3, 3, 4, 4, 4, 4]));
    assert_eq!(
        (&state["board"]["turn"], &state["clock"]["days"]),
        (&json!("south"), &json!(3))
    );
    assert_eq!(state["changed_options"], json!([]));

    let path = format!("/api/rooms/{}", table.room.id);
    let first = server
        .get(&format!("{path}/record?game_number=1"))
        .await
        .body;
    assert!(
        first.contains("[Seeds \"3\"]") && !first.contains("HeadStart"),
        "{first}"
    );
    assert_eq!(
        server.json(&format!("{path}/moves?game_number=1")).await["game"],
        "kalah"
    );
    server.json(&format!("{path}/review?game_number=1")).await;

    // What is not named stays, and the opener changes again.
    table.resign().await;
    assert_eq!(table.propose(&json!({})).await, Value::Null);
    let state = table.agree().await;
    assert_eq!(
        (&state["head_start"], &state["clock"]["days"]),
        (&head_start, &json!(3))
    );
    assert_eq!(
        (&state["board"]["turn"], &state["board"]["stores"]["north"]),
        (&json!("north"), &json!(2))
    );

    table.resign().await;
    let nothing = json!({"clock": null, "head_start": null});
    assert_eq!(table.propose(&nothing).await, nothing);
    let state = table.agree().await;
    assert_eq!(
        (&state["head_start"], &state["clock"]),
        (&Value::Null, &Value::Null)
    );
}

#[tokio::test]
async fn the_offer_shows_just_what_would_change() {
    let server = Server::start().await;
    let clock = json!({"minutes": 5.0, "increment": 0.0});
    let request = json!({"game": "kalah", "options": {"seeds": 3}, "clock": clock});
    let mut table = server.table(&request).await;
    table.resign().await;
    let other_game = table
        .propose(&json!({"game": "pallankuzhi", "options": {"seeds": 4}}))
        .await;
    assert_eq!(
        other_game,
        json!({"game": "pallankuzhi", "options": {"rounds": null}})
    );
    let setup = json!({"game": "kalah", "options": {"pie": true, "start": "even"}, "clock": clock, "head_start": null});
    assert_eq!(
        table.propose(&setup).await,
        json!({"options": {"pie": true}})
    );
    let options = table.agree().await["options"].take();
    assert_eq!(
        (&options["seeds"], &options["pie"]),
        (&json!(3), &json!(true))
    );
}

#[tokio::test]
async fn nobody_agrees_to_terms_that_they_have_not_seen() {
    let server = Server::start().await;
    let mut table = server.table(&kalah()).await;
    table.resign().await;
    table.propose(&json!({"game": "oware"})).await;
    let seen = table.north.state["version"].clone();
    table.propose(&json!({"game": "toguz"})).await;
    let late = json!({"type": "answer", "kind": "rematch", "accept": true, "version": seen});
    table.north.send(&late).await;
    table.north.expect_error("no_offer").await;

    // A plain offer that crosses it takes its place, and one on the same terms accepts it.
    table.north.offer("rematch").await;
    assert_eq!(
        table.hear().await["state"]["offer"],
        json!({"kind": "rematch", "by": "north"})
    );
    table.propose(&json!({"game": "oware"})).await;
    table.north.send(&offer(&json!({"game": "oware"}))).await;
    assert_eq!(table.hear().await["state"]["game"], "oware");

    // To change one's terms counts as a withdrawal, so it cannot go on for ever.
    table.resign().await;
    for days in 1..=4 {
        table.propose(&json!({"clock": {"days": days}})).await;
    }
    table.south.send(&offer(&json!({"game": "kalah"}))).await;
    table.south.expect_error("not_allowed").await;
}

#[tokio::test]
async fn bad_terms_are_refused_by_name() {
    let server = Server::start().await;
    let mut request = kalah();
    request["head_start"] = json!({"side": "south", "seeds": 1});
    let mut table = server.table(&request).await;
    table.resign().await;
    for (setup, code, field) in [
        (json!({"game": "chess"}), "unknown_game", "game"),
        (json!({"game": 1}), "bad_message", "game"),
        (json!({"options": {"seeds": 9}}), "invalid_options", "seeds"),
        (
            json!({"options": {"pie": true}}),
            "invalid_head_start",
            "pie",
        ),
        (json!({"clock": {"days": 15}}), "invalid_clock", "days"),
        (json!({"clock": {"days": "3"}}), "bad_message", "clock.days"),
        (json!({"first": "me"}), "bad_message", "first"),
        (
            json!({"head_start": {"side": "south", "seeds": 13}}),
            "invalid_head_start",
            "head_start.seeds",
        ),
        (json!({"mode": "local"}), "bad_message", "mode"),
        (json!("oware"), "bad_message", "setup"),
    ] {
        table.south.send(&offer(&setup)).await;
        let error = table.south.expect("error").await;
        assert!(
            error["code"] == code && text(&error["message"]).contains(field),
            "{setup}: {error}"
        );
    }
    let draw = json!({"type": "offer", "kind": "draw", "setup": {}});
    table.south.send(&draw).await;
    table.south.expect_error("bad_message").await;
    table.expect_unchanged(&server).await;
}
