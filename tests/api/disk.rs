//! A disk that takes no more writes. The means are ones that bind root too.

use std::fs;
use std::os::unix::fs::FileExt;

use rustix::process::{Pid, Resource, Rlimit, getrlimit, prlimit};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::support::{Database, Server, kalah, number, pallankuzhi, within};

/// A server and its process id, which the shell that it replaces writes down.
async fn start() -> (Server, Pid) {
    let database = Database::sqlite();
    let pid_file = database.file().with_extension("pid");
    let usual = Server::command(&database).into_std();
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"echo $$ > "$0" && exec "$@""#]);
    shell.arg(&pid_file).arg(usual.get_program());
    shell.args(usual.get_args()).env_clear().kill_on_drop(true);
    let server = Server::spawn(&mut shell, database).await;
    let pid = fs::read_to_string(pid_file).unwrap().trim().parse();
    (server, Pid::from_raw(pid.unwrap()).unwrap())
}

/// The kernel refuses the process any write past this offset, in any file.
fn limit_files(pid: Pid, bytes: Option<u64>) {
    let maximum = getrlimit(Resource::Fsize).maximum;
    let current = bytes.or(maximum);
    prlimit(Some(pid), Resource::Fsize, Rlimit { current, maximum }).unwrap();
}

/// Plays on with the limit that `limit` picks for a journal of that size, and then without.
async fn play_through(limit: impl Fn(u64) -> u64) {
    let (server, pid) = start().await;
    let mut table = server.table(&pallankuzhi()).await;
    table.play(0).await;
    let journal = fs::metadata(server.database.file().with_extension("db-wal"));
    limit_files(pid, Some(limit(journal.unwrap().len())));

    let pit = number(&table.north.state["legal"][0]);
    for _ in 0..3 {
        table.north.sow(pit).await;
        table.north.expect_error("store_unavailable").await;
    }
    table.expect_unchanged(&server).await;
    let health = server.get("/healthz").await;
    health.error(503, "store_unavailable");
    let room = server.post("/api/rooms", &kalah()).await;
    room.error(503, "store_unavailable");

    limit_files(pid, None);
    assert_eq!(server.get("/healthz").await.status, 200);
    assert_eq!(table.play(pit).await["state"]["ply"], 2);
    let server = server.crash_and_restart().await;
    assert_eq!(server.state(&table.room.id).await, table.south.state);
}

#[tokio::test]
async fn a_disk_that_fills_in_the_middle_of_a_write_loses_nothing() {
    play_through(|journal| journal + 1000).await;
}

/// The server's own log is on that disk too.
#[tokio::test]
async fn a_disk_that_takes_no_write_at_all_loses_nothing() {
    play_through(|_| 0).await;
}

#[tokio::test]
async fn players_and_walls_hear_that_the_clocks_wait_for_the_disk_and_when_they_run_again() {
    let (server, pid) = start().await;
    let timed = json!({"game": "kalah", "clock": {"minutes": 1, "increment": 0}});
    let cup = server.tournament(&timed, &["Ana", "Bo"]).await;
    cup.start(&server, 1).await.json(200);
    let south = cup.games(&server).await[0]["south"].clone();
    let mut south = cup.seat(&server, &south).await;
    south.play(&[0]).await;
    let mut sockets = [
        (south, "/clock"),
        (cup.wall(&server).await, "/boards/0/clock"),
    ];
    let mut hear = async |waits: bool| {
        let mut left = Vec::new();
        for (socket, path) in &mut sockets {
            let is_wanted = |message: &Value| {
                let clock = message.pointer(path);
                clock.is_some_and(|it| (number(&it["starts_in_ms"]) > 60_000) == waits)
            };
            let heard = socket.find("the clocks", is_wanted).await.unwrap();
            left.push(number(&heard.pointer(path).unwrap()["left_ms"]["north"]));
        }
        left
    };

    limit_files(pid, Some(0));
    let left = hear(true).await;
    assert_eq!(left[0], left[1]);
    limit_files(pid, None);
    assert!(hear(false).await.iter().all(|it| *it <= left[0]));
}

#[tokio::test]
async fn a_read_only_database_stops_the_start_and_is_whole_afterwards() {
    /// SQLite only reads a file whose header has more than 2 here.
    const WRITE_VERSION: u64 = 18;

    let mut server = Server::start_on(Database::sqlite()).await;
    let mut table = server.table(&kalah()).await;
    table.play(2).await;
    assert_eq!(server.terminate().await, Some(0));
    let database = server.database.clone();
    let set_write_version = |version| {
        let file = fs::File::options().write(true).open(database.file());
        file.unwrap()
            .write_all_at(&[version], WRITE_VERSION)
            .unwrap();
    };

    set_write_version(3);
    let refused = within("the exit", Server::command(&database).output()).await;
    let refused = refused.unwrap();
    let said = String::from_utf8_lossy(&refused.stderr);
    assert!(!refused.status.success());
    assert!(said.contains("cannot write the database"), "{said}");

    set_write_version(2);
    let server = Server::start_on(database).await;
    let mut south = server.join(&table.room.id, &table.room.token).await;
    assert_eq!(south.state, table.south.state);
    south.sow(0).await;
    assert_eq!(south.expect("update").await["state"]["ply"], json!(2));
}
