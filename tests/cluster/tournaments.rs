//! One tournament on two nodes.

use serde_json::{Value, json};

use crate::shared::Shared;
use crate::support::{Tournament, text, within};

#[tokio::test]
async fn two_nodes_pair_a_round_once_and_either_counts_its_results() {
    let shared = Shared::new().await;
    let [mut one, two] = shared.nodes().await;
    let cup = one
        .tournament(&json!({"game": "kalah"}), &["A", "B", "C", "D"])
        .await;
    let mut wall = cup.wall(&two).await;
    let found = two
        .get(&format!(
            "/api/tournament-codes/{}",
            text(&cup.made["code"])
        ))
        .await;
    assert_eq!(found.json(200)["id"], cup.made["id"]);

    let holder = shared.hold_appends().await;
    let (first, second, ()) = tokio::join!(
        cup.start(&one, 1),
        cup.start(&two, 1),
        shared.release_two(holder)
    );
    assert_eq!((first.status, second.status), (200, 200));
    assert_eq!(shared.count("rooms").await, 3);

    let games = cup.state(&two).await["rounds"][0].take();
    let mut south = cup.seat(&one, &games[0]["south"]).await;
    south.sow(2).await;
    let board = south.expect("update").await["state"]["board"].take();
    wall.find("the move", |heard| heard["boards"][0]["board"] == board)
        .await
        .unwrap();
    for game in games.as_array().unwrap() {
        cup.resign(&one, &game["south"]).await;
    }
    one.kill().await;
    cup.start(&two, 2).await.json(200);
    let state = cup.state(&two).await;
    let points: Vec<_> = state["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["points"])
        .collect();
    assert_eq!(json!(points), json!([1.0, 1.0, 0.0, 0.0]));
    assert_eq!(shared.count("rooms").await, 5);
}

#[tokio::test]
async fn the_organiser_sees_who_is_on_another_node() {
    let shared = Shared::new().await;
    let [one, two] = shared.nodes().await;
    let cup = one.tournament(&json!({"game": "kalah"}), &["A", "B"]).await;
    let (mut desk, _) = cup
        .enter(&one, json!({"organiser": cup.made["token"]}))
        .await;
    let waiting = cup.enter(&two, json!({"token": cup.tokens[0]})).await;
    desk.await_away(&[2]).await;
    cup.start(&one, 1).await.json(200);
    let _playing = cup.seat(&two, &json!(2)).await;
    desk.await_away(&[]).await;
    drop(waiting);
    desk.await_away(&[1]).await;
}

#[tokio::test]
async fn two_nodes_start_each_round_once_and_make_one_next_tournament() {
    let shared = Shared::new().await;
    let [mut one, two] = shared.nodes().await;
    let settings = json!({"game": "kalah", "rounds": 3, "break_seconds": 1});
    let cup = one.tournament(&settings, &["A", "B", "C", "D"]).await;
    let mut walls = [cup.wall(&one).await, cup.wall(&two).await];
    cup.start(&one, 1).await.json(200);
    for round in 1..=3 {
        for wall in &mut walls {
            let has_begun = |heard: &Value| heard["state"]["round"] == round;
            wall.find("the round", has_begun).await.unwrap();
        }
        let games = cup.games(&two).await;
        cup.resign(&one, &games[0]["south"]).await;
        cup.resign(&two, &games[1]["south"]).await;
    }
    let is_over = |heard: &Value| heard["state"]["status"] == "finished";
    walls[0].find("the end", is_over).await.unwrap();
    assert_eq!(shared.count("rooms").await, 7);

    let request = json!({"token": cup.made["token"]});
    let (first, second) = tokio::join!(
        cup.post(&one, "next", &request),
        cup.post(&two, "next", &request)
    );
    let (first, second) = (first.json(201), second.json(201));
    assert_eq!(
        (&first["id"], &first["code"]),
        (&second["id"], &second["code"])
    );

    // The node that began a break dies, and the other has never had the tournament open.
    let next = Tournament { made: first, ..cup };
    next.start(&one, 1).await.json(200);
    for game in next.games(&one).await.as_array().unwrap() {
        next.resign(&one, &game["south"]).await;
    }
    one.kill().await;
    within("the next round", async {
        while shared.count("rooms").await < 12 {}
    })
    .await;
    assert_eq!(next.state(&two).await["round"], 2);
}
