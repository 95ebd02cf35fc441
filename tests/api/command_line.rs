//! Flags, environment variables and subcommands.

use std::process::Output;

use axum::Router;
use axum::http::StatusCode;
use futures_util::future::join_all;
use tokio::net::{TcpListener, TcpSocket};
use tokio::process::Command;

use crate::support::{Database, Server, kalah, siembra, text, within};

async fn run(command: &mut Command) -> Output {
    within("the exit", command.output()).await.unwrap()
}

async fn healthy(address: &str) -> bool {
    let output = run(siembra().args(["health", "--listen", address])).await;
    output.status.success()
}

/// Asserts that the command fails without a panic, and that its complaint mentions `cause`.
async fn assert_stops(command: &mut Command, cause: &str) {
    let output = run(command).await;
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(complaint.contains(cause), "{complaint}");
    assert!(!complaint.contains("panicked"), "{complaint}");
}

#[tokio::test]
async fn every_flag_is_also_an_environment_variable() {
    let database = Database::new();
    let mut command = siembra();
    command
        .arg("serve")
        .env("SIEMBRA_LISTEN", "127.0.0.1:0")
        .env("SIEMBRA_DATABASE", database.location())
        .env("SIEMBRA_PUBLIC_URL", "https://play.example")
        .env("SIEMBRA_NO_RATE_LIMIT", "1");
    let server = Server::spawn(&mut command, database).await;

    let made = server.post("/api/rooms", &kalah()).await.json(201);
    assert!(text(&made["url"]).starts_with("https://play.example/r/"));
    assert_eq!(server.database.count("rooms"), 1);
}

#[tokio::test]
async fn a_flag_beats_its_environment_variable() {
    let (database, unused) = (Database::new(), Database::new());
    let mut command = Server::command(&database);
    command.env("SIEMBRA_DATABASE", unused.location());
    let server = Server::spawn(&mut command, database).await;
    assert!(!server.database.bytes().is_empty());
    assert!(unused.bytes().is_empty());
}

#[tokio::test]
async fn health_succeeds_against_a_running_server() {
    let server = Server::start().await;
    assert_eq!(server.get("/healthz").await.status, 200);
    assert!(healthy(&server.address).await);
}

#[tokio::test]
async fn health_fails_when_nothing_listens_or_the_answer_is_503() {
    // Bound but not listening, so that no other process can take the port.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let sick = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let addresses = [closed.local_addr(), sick.local_addr()].map(|at| at.unwrap().to_string());
    let refusing = Router::new().fallback(async || StatusCode::SERVICE_UNAVAILABLE);
    tokio::spawn(axum::serve(sick, refusing).into_future());

    let verdicts = join_all(addresses.iter().map(|address| healthy(address))).await;
    assert_eq!(verdicts, [false, false]);
}

#[tokio::test]
async fn a_bad_setting_stops_the_start_and_is_named() {
    let database = Database::new();
    for url in ["play.example", "ftp://play.example"] {
        let mut command = Server::command(&database);
        assert_stops(command.args(["--public-url", url]), "--public-url").await;
    }

    let taken = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for address in ["127.0.0.1:port", &taken] {
        let mut command = siembra();
        command.args(["--listen", address, "--database"]);
        assert_stops(command.arg(database.location()), address).await;
    }
}

#[tokio::test]
async fn a_file_that_is_not_a_database_is_named_and_left_alone() {
    let database = Database::sqlite();
    let notes = "These are somebody's notes.\n".repeat(100);
    std::fs::write(database.file(), &notes).unwrap();
    assert_stops(&mut Server::command(&database), "rooms.db").await;
    assert_eq!(std::fs::read_to_string(database.file()).unwrap(), notes);
}

#[tokio::test]
async fn settings_are_taken_as_platforms_pass_them() {
    for (name, value) in [
        ("PORT", "0"),
        ("SIEMBRA_LISTEN", ":0"),
        ("SIEMBRA_LISTEN", "0"),
        ("SIEMBRA_LISTEN", "localhost:0"),
    ] {
        let (database, mut command) = (Database::new(), siembra());
        for blank in [
            "LISTEN",
            "KEEP_DAYS",
            "PUBLIC_URL",
            "NO_PUSH",
            "DOMAIN",
            "TRUSTED_PROXY",
        ] {
            command.env(format!("SIEMBRA_{blank}"), "");
        }
        command
            .env(name, value)
            .env("SIEMBRA_DATABASE", database.location());
        let server = Server::spawn(&mut command, database).await;
        let port = server.address.split_once(':').unwrap().1;
        assert!(
            run(siembra().arg("health").env("PORT", port))
                .await
                .status
                .success()
        );
    }
}

#[tokio::test]
async fn an_error_names_the_variable_that_was_set() {
    let folder = tempfile::tempdir().unwrap();
    for (name, value, cause) in [
        ("SIEMBRA_KEEP_DAYS", "soon", "invalid value"),
        ("SIEMBRA_LOG_FORMAT", "xml", "invalid value"),
        ("SIEMBRA_CREATE_PASSWORD", "", "empty"),
        ("SIEMBRA_DATABASE", " ", "empty"),
        ("SIEMBRA_DATABASE", ".", "it is a folder"),
        ("SIEMBRA_DOMAIN", "https://play.example", "give one name"),
        ("SIEMBRA_TLS_CERT", "cert.pem", "go together"),
        ("PORT", "eighty", "number"),
    ] {
        let mut command = siembra();
        command
            .current_dir(&folder)
            .env("PORT", "0")
            .env(name, value);
        assert_stops(&mut command, name).await;
        assert_stops(&mut command, cause).await;
    }
}

#[tokio::test]
async fn a_proxy_may_leave_the_sub_path_on() {
    let server = Server::start_with(&["--public-url", "https://example.org/mancala"]).await;
    let made = server.post("/mancala/api/rooms", &kalah()).await.json(201);
    let id = text(&made["id"]);
    let mut socket = server
        .upgrade(&format!("/mancala/api/rooms/{id}/ws"))
        .await
        .unwrap();
    assert_eq!(socket.hello(None).await["type"], "welcome");
    for prefix in ["", "/mancala"] {
        let page = server.get(&format!("{prefix}/r/{id}")).await.body;
        assert!(page.contains(r#"data-root="../""#), "{page}");
        assert!(page.contains(&format!("\"https://example.org/mancala/r/{id}\"")));
    }
    assert!(
        server
            .get("/mancala")
            .await
            .body
            .contains(r#"data-page="home""#)
    );
    server
        .get("/mancalas/api/games")
        .await
        .error(404, "not_found");
}
