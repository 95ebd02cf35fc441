//! Flags, environment variables and subcommands.

use std::process::Output;

use axum::{Router, http::StatusCode};
use futures_util::future::join_all;
use tokio::{
    net::{TcpListener, TcpSocket},
    process::Command,
};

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
