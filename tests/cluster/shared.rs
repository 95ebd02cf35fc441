//! A database that nodes share, and ways to look into it.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::Value;
use tokio::process::Command;
use tokio_postgres::{Client, NoTls};
use url::Url;

use crate::support::{Database, Server, Socket, Table, number, siembra, within};

pub struct Shared {
    pub url: Url,
    pub sql: Client,
}

impl Shared {
    /// A new, empty database on the PostgreSQL that `tests/postgres` started.
    pub async fn new() -> Self {
        let server = std::env::var("SIEMBRA_TEST_POSTGRES")
            .expect("these tests need PostgreSQL: tests/postgres cargo test --test cluster");
        let mut url: Url = server.parse().unwrap();
        let name = format!("cluster_{}", uuid::Uuid::new_v4().simple());
        let create = format!("CREATE DATABASE {name} TEMPLATE template0");
        connect(&url).await.batch_execute(&create).await.unwrap();
        url.set_path(&name);
        let sql = connect(&url).await;
        Self { url, sql }
    }

    pub async fn nodes<const N: usize>(&self) -> [Server; N] {
        nodes(&self.url).await
    }

    /// Counts the rows of `FROM rows`.
    pub async fn count(&self, rows: &str) -> i64 {
        let sql = format!("SELECT count(*) FROM {rows}");
        self.sql.query_one(&sql, &[]).await.unwrap().get(0)
    }

    /// Waits until `count` connections to this database meet `condition`.
    pub async fn await_connections(&self, count: i64, condition: &str) {
        let rows = format!("pg_stat_activity WHERE datname = current_database() AND {condition}");
        until(condition, async || self.count(&rows).await == count).await;
    }

    /// Holds back every append until the connection that it returns is dropped.
    pub async fn hold_appends(&self) -> Client {
        let holder = connect(&self.url).await;
        let hold = "BEGIN; SELECT FROM rooms FOR UPDATE";
        holder.batch_execute(hold).await.unwrap();
        holder
    }

    /// Lets go once two nodes are appending, so that they are sure to race.
    pub async fn release_two(&self, holder: Client) {
        self.await_connections(2, "wait_event_type = 'Lock'").await;
        drop(holder);
    }
}

async fn connect(url: &Url) -> Client {
    let (client, connection) = tokio_postgres::connect(url.as_str(), NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

pub fn node_command(url: &Url) -> Command {
    let mut command = siembra();
    command.args(["--listen", "127.0.0.1:0", "--no-rate-limit"]);
    command.args(["--database", url.as_str()]);
    command
}

/// The server's own `database` is a stand-in that stays empty.
pub async fn spawn(command: &mut Command) -> Server {
    Server::spawn(command, Database::sqlite()).await
}

pub async fn node(url: &Url) -> Server {
    spawn(&mut node_command(url)).await
}

/// Starts them all at once.
pub async fn nodes<const N: usize>(url: &Url) -> [Server; N] {
    let nodes = join_all((0..N).map(|_| node(url))).await;
    nodes.try_into().ok().unwrap()
}

/// Runs a command to its end. Returns whether it succeeded, and all that it printed.
pub async fn run(command: &mut Command) -> (bool, String) {
    let output = within("the exit", command.output()).await.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), printed)
}

/// Polls for something that no message announces.
pub async fn until(what: &str, is_so: impl AsyncFn() -> bool) {
    within(what, async {
        while !is_so().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

/// A game with each player on a node of their own.
pub async fn table_across(south: &Server, north: &Server, body: &Value) -> Table {
    let room = south.make_room(body).await;
    let north_token = north.sit(&room.id).await;
    Table {
        south: south.join(&room.id, &room.token).await,
        north: north.join(&room.id, &north_token).await,
        room,
        north_token,
    }
}

pub async fn play_any(table: &mut Table) -> Value {
    table.play(number(&table.south.state["legal"][0])).await
}

/// Plays until a clock runs. Each player's copy of an update has its own reading of the clock.
pub async fn start_clock(south: &mut Socket, north: &mut Socket) {
    while south.state["clock"]["running"].is_null() {
        let pit = number(&south.state["legal"][0]);
        if south.state["board"]["turn"] == "south" {
            south.sow(pit).await;
        } else {
            north.sow(pit).await;
        }
        south.expect("update").await;
        north.expect("update").await;
    }
}

/// Reads until the socket has heard of `version`.
pub async fn catch_up(socket: &mut Socket, version: &Value) {
    while number(&socket.state["version"]) < number(version) {
        socket.read().await.expect("the socket closed");
    }
}
