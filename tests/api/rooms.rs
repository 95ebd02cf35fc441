//! Making a room: games, options, openers and positions.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Server, kalah, kalah_last_move, text};

#[tokio::test]
async fn a_new_room_waits_for_a_second_player() {
    let server = Server::start().await;
    let made = server.post("/api/rooms", &kalah()).await.json(201);
    assert_eq!(made["seats"], json!(["south"]));

    let state = server.state(&text(&made["id"])).await;
    let expected = json!({
        "status": "waiting", "mode": "online", "game": "kalah", "watch_id": made["watch_id"],
        "legal": [], "last_move": null, "result": null,
        "board": {
            "pits": {"south": [4, 4, 4, 4, 4, 4], "north": [4, 4, 4, 4, 4, 4]},
            "stores": {"south": 0, "north": 0},
            "turn": "south",
        },
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(state.get(field), Some(value), "{field}");
    }
}

#[tokio::test]
async fn every_listed_game_starts_with_its_listed_defaults_and_board() {
    let server = Server::start().await;
    let listed = server.json("/api/games").await;
    let games = listed["games"].as_array().unwrap();
    let names = games.iter().map(|game| text(&game["name"]));
    assert!(names.eq(siembra_core::GAMES.iter().map(|game| game.name)));
    for game in games {
        let body = json!({"game": game["name"], "first": game["board"]["turn"]});
        let state = server.state(&server.make_room(&body).await.id).await;
        assert_eq!(state["board"], game["board"]);
        let row = state["board"]["pits"]["north"].as_array().unwrap();
        assert_eq!(game["pits"], row.len());
        let defaults = game["options"].as_array().unwrap().iter();
        let defaults = defaults.map(|option| (text(&option["name"]), option["default"].clone()));
        assert_eq!(state["options"], defaults.collect::<Value>());
    }
}

#[tokio::test]
async fn chosen_options_shape_the_board_and_the_rest_keep_their_defaults() {
    let server = Server::start().await;
    let body = json!({"game": "pallankuzhi", "options": {"seeds": 6, "rounds": 3}});
    let state = server.state(&server.make_room(&body).await.id).await;
    assert_eq!(state["options"]["seeds"], 6);
    assert_eq!(state["options"]["rounds"], 3);
    assert_eq!(state["options"]["fours"], "opponent_turn");
    assert_eq!(state["board"]["pits"]["south"], json!(vec![6; 7]));
    assert_eq!(state["board"]["open"], json!({"south": 7, "north": 7}));
    assert_eq!(state["board"]["round"], 1);
}

#[tokio::test]
async fn a_bad_option_is_refused_by_name() {
    let server = Server::start().await;
    for (game, option, value) in [
        ("kalah", "seeds", json!(2)),
        ("kalah", "seeds", json!(7)),
        ("kalah", "seeds", json!(260)),
        ("kalah", "seeds", json!(-4)),
        ("kalah", "seeds", json!(4.5)),
        ("kalah", "seeds", json!("4")),
        ("kalah", "empty_capture", json!(1)),
        ("kalah", "fours", json!("any_turn")),
        ("kalah", "colour", json!("red")),
        ("pallankuzhi", "seeds", json!(3)),
        ("pallankuzhi", "fours", json!("never")),
        ("pallankuzhi", "rounds", json!(0)),
        ("pallankuzhi", "rounds", json!(100)),
    ] {
        let body = json!({"game": game, "options": {option: value}});
        let answer = server.post("/api/rooms", &body).await;
        let message = answer.error(400, "invalid_options");
        assert!(message.contains(option), "{body}: {message}");
    }
}

#[tokio::test]
async fn an_unknown_game_is_refused_by_name() {
    let server = Server::start().await;
    let answer = server.post("/api/rooms", &json!({"game": "chess"})).await;
    assert!(answer.error(400, "unknown_game").contains("chess"));
}

#[tokio::test]
async fn the_maker_may_choose_who_opens() {
    let server = Server::start().await;
    for first in ["south", "north"].repeat(8) {
        let body = json!({"game": "kalah", "first": first});
        let state = server.state(&server.make_room(&body).await.id).await;
        assert_eq!(state["board"]["turn"], first);
    }
}

#[tokio::test]
async fn otherwise_either_side_may_open() {
    let server = Server::start().await;
    for body in [
        json!({"game": "kalah"}),
        json!({"game": "kalah", "first": "random", "position": null}),
    ] {
        let mut openers = HashSet::new();
        // A fair draw gives one side all 64 once in 2^63 runs.
        for _ in 0..64 {
            let state = server.state(&server.make_room(&body).await.id).await;
            openers.insert(text(&state["board"]["turn"]));
            if openers.len() == 2 {
                break;
            }
        }
        assert_eq!(openers.len(), 2, "{body}");
    }
}

#[tokio::test]
async fn a_position_of_200_seeds_sets_the_board_and_overrides_first() {
    let server = Server::start().await;
    let position = json!({
        "pits": {"south": [1, 0, 0, 0, 0, 0], "north": [0, 190, 0, 0, 2, 0]},
        "stores": {"south": 7, "north": 0},
        "turn": "north",
    });
    let body = json!({"game": "kalah", "first": "south", "position": position});
    let table = server.table(&body).await;
    assert_eq!(table.north.state["board"], position);
    assert_eq!(table.north.state["legal"], json!([1, 4]));
}

#[tokio::test]
async fn a_position_keeps_its_round_and_closed_pits() {
    let server = Server::start().await;
    let position = json!({
        "pits": {"south": [4, 4, 4, 4, 4, 4, 4], "north": [4, 4, 4, 0, 0, 0, 0]},
        "stores": {"south": 14, "north": 2},
        "turn": "north", "open": {"south": 7, "north": 3}, "round": 2,
    });
    let body = json!({"game": "pallankuzhi", "position": position});
    let table = server.table(&body).await;
    assert_eq!(table.north.state["board"], position);
    assert_eq!(table.north.state["legal"], json!([0, 1, 2]));
}

#[tokio::test]
async fn a_malformed_or_finished_position_is_refused() {
    let server = Server::start().await;
    let pallankuzhi = json!({"game": "pallankuzhi", "position": {
        "pits": {"south": [1, 1, 1, 1, 1, 1, 1], "north": [1, 1, 1, 0, 0, 0, 0]},
        "stores": {"south": 0, "north": 0},
        "turn": "south", "open": {"south": 7, "north": 3}, "round": 1,
    }});
    let kalah = kalah_last_move();
    server.make_room(&kalah).await;
    server.make_room(&pallankuzhi).await;

    for (valid, field, value) in [
        (&kalah, "/pits/south", json!([1, 1, 1, 1, 1])),
        (&kalah, "/pits/south", json!(vec![1; 7])),
        (&kalah, "/pits/south", json!(vec![1; 100])),
        (&kalah, "/pits/south", json!(vec![255; 6])),
        (&kalah, "/pits/south/5", json!(0)),
        (&kalah, "/pits/north/1", json!(0)),
        (&kalah, "/pits/south/0", json!(-1)),
        (&kalah, "/pits/south/0", json!(153)),
        (&kalah, "/pits/south/0", json!(u64::MAX)),
        (&kalah, "/stores", json!({"south": 1})),
        (&kalah, "/turn", json!(null)),
        (&kalah, "/turn", json!("east")),
        (&pallankuzhi, "/pits/north/3", json!(1)),
        (&pallankuzhi, "/pits/south", json!(vec![0; 7])),
        (&pallankuzhi, "/open/north", json!(0)),
        (&pallankuzhi, "/open/north", json!(8)),
        (&pallankuzhi, "/round", json!(0)),
        (&pallankuzhi, "/round", json!(501)),
    ] {
        let mut body = valid.clone();
        *body["position"].pointer_mut(field).unwrap() = value;
        println!("{body}");
        let answer = server.post("/api/rooms", &body).await;
        answer.error(400, "invalid_position");
    }
}

#[tokio::test]
async fn asking_for_an_unknown_room_never_makes_it() {
    let server = Server::start().await;
    // A well-formed id, from a database that this server does not have.
    let foreign = Server::start().await.make_room(&kalah()).await.id;
    for id in [&foreign, "nowhere", "%00", "%FF", "'%20OR%201=1--"] {
        let path = format!("/api/rooms/{id}");
        server.get(&format!("/r/{id}")).await;
        let upgrade = server.upgrade(&format!("{path}/ws")).await;
        assert_eq!(upgrade.err(), Some(404), "{id}");
        let seat = server.ask_for_seat(id, &json!({})).await;
        seat.error(404, "room_not_found");
        server.get(&path).await.error(404, "room_not_found");
    }
}
