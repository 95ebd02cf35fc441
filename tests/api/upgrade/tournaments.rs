//! Tournaments from format 5: one in mid-round, one that was cut short, and one that has not begun.

use serde_json::{Value, json};

use super::{answers_in, assert_holds, databases_of_format_5};
use crate::support::{Database, Server, Tournament, number, text};

#[derive(serde::Deserialize)]
pub(super) struct Kept {
    #[serde(flatten)]
    pub(super) tournament: Tournament,
    state: Value,
}

/// Without the tie-breaks, which the changelog says can change after a removal, and the version,
/// which rises as the tournament learns of the removed player's seeds.
fn unranked(mut state: Value) -> Value {
    state["version"].take();
    let players = state["players"].as_array_mut().unwrap();
    players.sort_by_key(|it| number(&it["player"]));
    for player in players {
        for field in ["rank", "buchholz", "seeds"] {
            player[field].take();
        }
    }
    state
}

/// South resigns each game that is being played.
pub(super) async fn finish_round(tournament: &Tournament, server: &Server) {
    let games = tournament.games(server).await;
    for game in games.as_array().unwrap() {
        if game["winner"].is_null() {
            tournament.resign(server, &game["south"]).await;
        }
    }
}

/// `siembra stats` migrates nothing, and must know the tournaments both before a start and after.
async fn assert_counts(database: &Database) {
    let stats = database.operate(&["stats", "--json"]).await;
    let stats: Value = serde_json::from_str(&stats).unwrap();
    let counts = json!([stats["rooms"], stats["tournaments"], stats["unreadable"]]);
    assert_eq!(counts, json!([26, 3, 0]));
}

#[tokio::test]
async fn tournaments_of_format_5_read_the_same_and_play_on() {
    for (database, name) in databases_of_format_5().await {
        let [running, cut_short, waiting]: [Kept; 3] =
            answers_in(&format!("{name}-tournaments.json"));
        assert_counts(&database).await;
        let server = Server::start_on(database).await;
        assert_counts(&server.database).await;
        let now = async |kept: &Kept| kept.tournament.state(&server).await;
        assert_holds(&now(&running).await, &running.state, "running");
        assert_holds(&now(&waiting).await, &waiting.state, "waiting");
        let [after, before] = [now(&cut_short).await, cut_short.state].map(unranked);
        assert_holds(&after, &before, "cut short");

        let (running, waiting) = (running.tournament, waiting.tournament);
        let room = text(&running.games(&server).await[0]["watch_id"]);
        let place = server.state(&room).await["tournament"].take();
        assert_eq!(
            json!([place["round"], place["name"], place["game"]]),
            json!([2, null, null])
        );
        finish_round(&running, &server).await;
        running.start(&server, 3).await.json(200);
        finish_round(&running, &server).await;
        assert_eq!(running.state(&server).await["status"], "finished");

        let code = format!("/api/tournament-codes/{}", text(&waiting.made["code"]));
        assert_eq!(server.json(&code).await["id"], waiting.made["id"]);
        waiting.start(&server, 1).await.json(200);
    }
}
