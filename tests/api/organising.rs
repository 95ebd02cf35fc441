//! What a tournament tells its organiser, its wall, and a player who has lost their way.

use serde_json::{Value, json};

use crate::support::{Server, column, text};

#[tokio::test]
async fn only_the_organiser_is_told_who_is_away() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &["A", "B", "C"])
        .await;
    let guess = json!({"organiser": cup.tokens[0], "token": cup.tokens[0]});
    let (mut player, welcome) = cup.enter(&server, guess).await;
    assert_eq!(
        json!([welcome["organiser"], welcome["player"]]),
        json!([false, 1])
    );
    let (mut desk, welcome) = cup
        .enter(&server, json!({"organiser": cup.made["token"]}))
        .await;
    assert_eq!(
        json!([welcome["organiser"], welcome["away"]]),
        json!([true, [2, 3]])
    );

    // An update about the joins may still come before its welcome.
    let hello = json!({"type": "hello", "token": cup.tokens[1]});
    player.send(&hello).await;
    desk.await_away(&[1, 3]).await;
    cup.make_change(&server, json!({"type": "remove", "player": 3}))
        .await;
    desk.await_away(&[1]).await;
    cup.start(&server, 1).await.json(200);
    let playing = cup.seat(&server, &json!(1)).await;
    desk.await_away(&[]).await;
    drop(playing);
    desk.await_away(&[1]).await;

    player.send(&json!({"type": "ping"})).await;
    player
        .find("a heartbeat", |it| it["type"] == "heartbeat")
        .await;
    assert!(
        player
            .heard
            .iter()
            .all(|it| !it.to_string().contains("away"))
    );
    drop(player);
    desk.await_away(&[1, 2]).await;
}

#[tokio::test]
async fn the_wall_has_the_code_only_while_it_is_shown_and_joining_is_open() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &["A", "B"])
        .await;
    let (mut wall, code) = (cup.wall(&server).await, &cup.made["code"]);
    assert!(!wall.heard[0].to_string().contains(&text(code)));
    let show = |shown| json!({"type": "show_code", "shown": shown});
    let by_a_player = json!({"token": cup.tokens[0], "change": show(true)});
    cup.post(&server, "changes", &by_a_player)
        .await
        .error(409, "bad_token");
    for (shown, seen) in [(true, code), (false, &Value::Null), (true, code)] {
        cup.make_change(&server, show(shown)).await;
        assert_eq!(wall.expect("update").await["state"]["shown_code"], *seen);
    }

    let server = server.crash_and_restart().await;
    assert_eq!(cup.state(&server).await["shown_code"], *code);
    // The only round is the last, so joining closes.
    cup.start(&server, 1).await.json(200);
    let state = cup.state(&server).await;
    assert_eq!(
        json!([state["show_code"], state["shown_code"]]),
        json!([true, null])
    );
    cup.resign(&server, &json!(1)).await;
    assert_eq!(cup.state(&server).await["status"], "finished");
    let found = server
        .json(&format!("/api/tournament-codes/{}", text(code)))
        .await;
    assert_eq!(found["id"], cup.made["id"]);
}

#[tokio::test]
async fn a_room_names_its_tournament_and_which_game_of_two_it_is() {
    let server = Server::start().await;
    let twice = json!({"game": "kalah", "name": "Cup", "two_games": true});
    for (settings, places) in [
        (twice, json!([["Cup", 1], ["Cup", 2]])),
        (json!({"game": "kalah"}), json!([[null, null]])),
    ] {
        let cup = server.tournament(&settings, &["A", "B"]).await;
        cup.start(&server, 1).await.json(200);
        for expected in places.as_array().unwrap() {
            let place = cup.seat(&server, &json!(1)).await.state["tournament"].take();
            assert_eq!(json!([place["name"], place["game"]]), *expected);
            cup.resign(&server, &json!(1)).await;
        }
    }
}

#[tokio::test]
async fn a_player_learns_that_they_were_removed_even_if_never_paired() {
    let server = Server::start().await;
    let cup = server
        .tournament(&json!({"game": "kalah"}), &["A", "B", "C"])
        .await;
    let remove = |player| json!({"type": "remove", "player": player});
    let enter = |player: usize| cup.enter(&server, json!({"token": cup.tokens[player - 1]}));
    let (mut early, _) = enter(3).await;
    cup.make_change(&server, remove(3)).await;
    early
        .find("the news", |it| it["type"] == "removed")
        .await
        .unwrap();

    cup.start(&server, 1).await.json(200);
    let leave = json!({"token": cup.tokens[0], "change": remove(1)});
    cup.post(&server, "changes", &leave).await.json(200);
    cup.make_change(&server, remove(2)).await;
    for (player, removed) in [(1, false), (2, true), (3, true)] {
        let (_, welcome) = enter(player).await;
        assert_eq!(
            json!([welcome["player"], welcome["removed"]]),
            json!([player, removed])
        );
    }
    let players = cup.state(&server).await["players"].take();
    for player in players.as_array().unwrap() {
        assert_eq!(player["removed"], player["player"] == 2);
    }

    let back = json!({"type": "relink", "player": 2, "token": cup.tokens[1]});
    cup.make_change(&server, back).await;
    assert_eq!(
        column(&cup.state(&server).await["players"], "removed"),
        [false, false]
    );
}
