//! An operator's ordinary slips with a SQLite file lose nothing, and damage stays small.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::Path;

use futures_util::future::join_all;
use serde_json::json;
use tokio::process::Command;

use crate::support::{Database, Server, kalah, refusal, siembra, within};

fn command(name: &str, file: &Path, database: &Database) -> Command {
    let mut command = siembra();
    command
        .arg(name)
        .arg(file)
        .arg("--database")
        .arg(database.location());
    command
}

async fn succeeds(mut command: Command) -> bool {
    within("the exit", command.output())
        .await
        .unwrap()
        .status
        .success()
}

#[tokio::test]
async fn a_second_server_and_a_restore_are_refused_beside_a_running_one() {
    let (server, copy) = (
        Server::start_on(Database::sqlite()).await,
        Database::sqlite(),
    );
    let mut table = server.table(&kalah()).await;
    assert!(succeeds(command("backup", &copy.file(), &server.database)).await);
    let (mut second, mut restore) = (
        Server::command(&server.database),
        command("restore", &copy.file(), &server.database),
    );
    for said in join_all([refusal(&mut second), refusal(&mut restore)]).await {
        assert!(said.contains("already in use"), "{said}");
    }
    table.play(0).await;
}

#[tokio::test]
async fn a_backup_over_a_crashed_database_is_refused_and_a_restore_works() {
    let (mut server, copy) = (
        Server::start_on(Database::sqlite()).await,
        Database::sqlite(),
    );
    let (mut table, database) = (server.table(&kalah()).await, server.database.clone());
    let saved = table.play(2).await["state"].take();
    assert!(succeeds(command("backup", &copy.file(), &database)).await);
    let latest = table.play(0).await["state"].take();
    server.kill().await;

    let crashed = fs::read(database.file()).unwrap();
    fs::copy(copy.file(), database.file()).unwrap();
    let said = refusal(&mut Server::command(&database)).await;
    assert!(
        said.contains("-wal") && said.contains("siembra restore"),
        "{said}"
    );
    fs::write(database.file(), crashed).unwrap();

    let output = command("restore", &copy.file(), &database)
        .output()
        .await
        .unwrap();
    assert_eq!(
        Server::start_on(database.clone())
            .await
            .state(&table.room.id)
            .await,
        saved
    );
    // What was there is kept whole, with the moves in its journal.
    let said = String::from_utf8(output.stderr).unwrap();
    let kept = said
        .split_once("is now ")
        .unwrap()
        .1
        .trim_end()
        .trim_end_matches('.');
    let mut command = siembra();
    let old = Server::spawn(
        command.args(["--listen", "127.0.0.1:0", "--database", kept]),
        database,
    )
    .await;
    assert_eq!(old.state(&table.room.id).await, latest);
}

#[tokio::test]
async fn a_backup_is_as_private_as_its_database_leaves_no_file_and_has_one_maker() {
    let (mut server, first, second) = (
        Server::start_on(Database::sqlite()).await,
        Database::sqlite(),
        Database::sqlite(),
    );
    server.make_room(&kalah()).await;
    server.terminate().await;
    fs::set_permissions(server.database.file(), Permissions::from_mode(0o600)).unwrap();
    let rivals = (0..6).map(|_| succeeds(command("backup", &first.file(), &server.database)));
    assert_eq!(join_all(rivals).await.iter().filter(|&&won| won).count(), 1);
    assert_eq!(
        first.file().metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );

    // A database at rest in WAL mode, for which a reader would otherwise make a journal.
    rusqlite::Connection::open(first.file())
        .unwrap()
        .pragma_update(None, "journal_mode", "WAL")
        .unwrap();
    assert!(succeeds(command("backup", &second.file(), &first)).await);
    for database in [first, second] {
        assert_eq!(
            fs::read_dir(database.file().parent().unwrap())
                .unwrap()
                .count(),
            1
        );
    }
}

#[tokio::test]
async fn a_zeroed_page_stops_neither_expiry_nor_the_count_nor_a_backup() {
    const ROOMS: usize = 400;
    for table in ["events", "rooms"] {
        let (mut server, copy) = (
            Server::start_on(Database::sqlite()).await,
            Database::sqlite(),
        );
        let body = kalah();
        join_all((0..ROOMS).map(|_| server.make_room(&body))).await;
        server.database.age_rooms(100);
        let fresh = server.make_room(&body).await;
        server.terminate().await;
        let (database, file) = (server.database.clone(), server.database.file());
        let sql =
            "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path LIMIT 1";
        let page: u32 = rusqlite::Connection::open(&file)
            .unwrap()
            .query_one(sql, [table], |row| row.get(0))
            .unwrap();
        let damaged = File::options().write(true).open(&file).unwrap();
        damaged
            .write_all_at(&[0; 4096], u64::from(page - 1) * 4096)
            .unwrap();

        assert!(succeeds(command("backup", &copy.file(), &database)).await);
        let mut command = Server::command(&copy);
        let server = Server::spawn(command.args(["--max-rooms", "1"]), copy).await;
        server
            .post("/api/rooms", &body)
            .await
            .error(503, "server_full");
        within("the sweep", async {
            while !server.output().contains("deleted expired rooms") {
                server.get("/healthz").await;
            }
        })
        .await;
        let left = server.database.count("rooms");
        assert!(
            if table == "events" {
                left == 1
            } else {
                left < 300
            },
            "{table}: {left}"
        );
        let gone = ROOMS + 1 - usize::try_from(left).unwrap();
        let counted = format!("deleted expired rooms rooms={gone}\n");
        assert!(server.output().contains(&counted), "{table}: {counted}");
        server.ask_for_seat(&fresh.id, &json!({})).await.json(201);
    }
}

#[tokio::test]
async fn an_empty_file_is_not_restored() {
    let (server, copy) = (
        Server::start_on(Database::sqlite()).await,
        Database::sqlite(),
    );
    File::create(copy.file()).unwrap();
    let said = refusal(&mut command("restore", &copy.file(), &server.database)).await;
    assert!(said.contains("it is empty"), "{said}");
}

#[tokio::test]
async fn a_file_that_is_moved_away_takes_no_writes_until_it_is_back() {
    let (server, aside) = (
        Server::start_on(Database::sqlite()).await,
        Database::sqlite(),
    );
    let file = server.database.file();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    fs::rename(&file, aside.file()).unwrap();
    let refused = server.post("/api/rooms", &kalah()).await;
    assert_eq!(refused.header("connection"), "close");
    assert!(refused.json(503).to_string().contains("replaced"));
    server.get("/healthz").await.json(503);
    fs::rename(aside.file(), &file).unwrap();
    server.make_room(&kalah()).await;
}
