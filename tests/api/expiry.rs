//! Rooms expire by the time for which a server has run, and never by the date.

use serde_json::json;

use crate::support::{Database, Room, Server, kalah, text, within};

/// Restarts on a database that is `days` older, and returns once the sweep is over.
async fn after_running_for(days: i64, mut server: Server) -> Server {
    server.kill().await;
    server.database.age_rooms(days);
    start_and_sweep(&server.database, &[]).await
}

/// A sweep's last step deletes old copies of games, so one is left for it to find.
pub async fn start_and_sweep(database: &Database, flags: &[&str]) -> Server {
    let id = if database.is_postgres() {
        "'\\x00'"
    } else {
        "x'00'"
    };
    database.execute(&format!("INSERT INTO transfers VALUES ({id}, 0, '')"));
    let server = Server::spawn(Server::command(database).args(flags), database.clone()).await;
    within("the sweep", async {
        while database.count("transfers") > 0 {
            server.get("/healthz").await;
        }
    })
    .await;
    server
}

async fn is_there(server: &Server, room: &Room) -> bool {
    server.get(&format!("/api/rooms/{}", room.id)).await.status == 200
}

async fn days_left(server: &Server, id: &str) -> serde_json::Value {
    let answer = server.get(&format!("/api/rooms/{id}/expiry")).await;
    answer.json(200)["days_left"].take()
}

#[tokio::test]
async fn old_rooms_expire_and_unstarted_ones_sooner() {
    let server = Server::start().await;
    let ancient = server.table(&kalah()).await.room;
    let server = after_running_for(83, server).await;
    let played = server.table(&kalah()).await.room;
    let unstarted = server.make_room(&kalah()).await;
    assert_eq!(server.state(&played.id).await["keep_days"], 90);
    assert_eq!(server.state(&unstarted.id).await["keep_days"], 7);

    let server = after_running_for(6, server).await;
    for (room, days) in [(&ancient, 1), (&played, 84), (&unstarted, 1)] {
        assert_eq!(days_left(&server, &room.id).await, days);
    }
    let server = after_running_for(2, server).await;
    assert!(!is_there(&server, &ancient).await && !is_there(&server, &unstarted).await);
    assert_eq!(server.state(&played.id).await["status"], "playing");
    assert_eq!(server.database.count("events"), 2);
}

#[tokio::test]
async fn no_date_deletes_a_room_however_often_the_server_restarts() {
    let mut server = Server::start().await;
    let played = server.table(&kalah()).await.room;
    let unstarted = server.make_room(&kalah()).await;
    for days in [-365, 730, -10_000, 0] {
        server.terminate().await;
        server.database.misdate(days);
        server = start_and_sweep(&server.database, &[]).await;
        assert_eq!(days_left(&server, &played.id).await, 90);
        assert_eq!(days_left(&server, &unstarted.id).await, 7);
    }
}

#[tokio::test]
async fn the_database_remembers_how_long_to_keep_rooms() {
    let mut server = Server::start_with(&["--keep-days", "365"]).await;
    let room = server.table(&kalah()).await.room;
    server = after_running_for(200, server).await;
    assert_eq!(server.state(&room.id).await["keep_days"], 365);
    assert_eq!(server.json("/api/server").await["keep_days"], 365);

    server.kill().await;
    let server = start_and_sweep(&server.database, &["--keep-days", "90"]).await;
    assert!(!is_there(&server, &room).await);
}

#[tokio::test]
async fn a_tournament_that_is_announced_early_is_there_on_the_day() {
    let server = Server::start().await;
    let tournament = server.tournament(&kalah(), &[]).await;
    let server = after_running_for(89, server).await;
    let code = format!("/api/tournament-codes/{}", text(&tournament.made["code"]));
    assert_eq!(server.json(&code).await["id"], tournament.made["id"]);

    let server = after_running_for(2, server).await;
    assert_eq!(server.database.count("rooms"), 0);
}

#[tokio::test]
async fn a_tournament_and_its_games_expire_together_and_not_while_any_is_in_use() {
    let mut server = Server::start().await;
    let league = server.tournament(&kalah(), &["A", "B", "C", "D"]).await;
    league.start(&server, 1).await.json(200);
    let first_game = text(&league.room(&server, &json!(1)).await);
    assert_eq!(server.state(&first_game).await["keep_days"], 90);

    // Nobody has moved, which would have cost an ordinary room its place.
    server = after_running_for(80, server).await;
    assert_eq!(days_left(&server, &first_game).await, 10);
    for number in [1, 2] {
        let draw = json!({"type": "result", "round": 1, "number": number, "winner": null});
        league.make_change(&server, draw).await;
    }
    server = after_running_for(80, server).await;
    league.start(&server, 2).await.json(200);

    // Only one game is played on, and the tournament's own log does not change.
    server = after_running_for(80, server).await;
    let opener = &league.state(&server).await["rounds"][1][0]["south"];
    let mut socket = league.seat(&server, opener).await;
    socket.play(&[0]).await;
    server = after_running_for(89, server).await;
    assert_eq!(server.database.count("rooms"), 5);
    assert_eq!(days_left(&server, &first_game).await, 1);

    let server = after_running_for(2, server).await;
    for table in ["rooms", "events", "games", "codes"] {
        assert_eq!(server.database.count(table), 0, "{table}");
    }
}

#[tokio::test]
async fn requests_for_a_seat_that_were_dated_ahead_block_no_later_one() {
    let mut server = Server::start().await;
    let room = server.make_room(&kalah()).await;
    server.sit(&room.id).await;
    let path = format!("/api/rooms/{}/seat-requests", room.id);
    let request = |digit: &str| json!({"side": "south", "token": digit.repeat(32)});
    server.post(&path, &request("a")).await.json(202);
    server.kill().await;
    server.database.misdate(365);
    let server = Server::start_on(server.database.clone()).await;
    server.post(&path, &request("b")).await.json(202);
}
