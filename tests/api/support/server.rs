//! The real binary, as a child process.

use std::fs;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::{Database, within};

/// The binary, with no setting inherited from whoever runs the tests.
pub fn siembra() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_siembra"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("SIEMBRA_") || name == "PORT" {
            command.env_remove(name);
        }
    }
    command.env_remove("RUST_LOG").kill_on_drop(true);
    command
}

/// A running server, killed when dropped.
pub struct Server {
    /// `127.0.0.1:PORT`.
    pub address: String,
    pub database: Database,
    pub(super) client: reqwest::Client,
    process: Child,
    /// Its working directory: away from the checkout, and holding its standard error.
    home: TempDir,
    stdout: Arc<Mutex<String>>,
}

impl Server {
    pub async fn start() -> Self {
        Self::start_with(&[]).await
    }

    pub async fn start_with(flags: &[&str]) -> Self {
        let database = Database::new();
        Self::spawn(Self::command(&database).args(flags), database).await
    }

    pub async fn start_on(database: Database) -> Self {
        Self::spawn(&mut Self::command(&database), database).await
    }

    /// The usual command line, for a test to add to.
    pub fn command(database: &Database) -> Command {
        let mut command = siembra();
        command.args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--database"]);
        command.arg(database.location());
        command
    }

    /// Runs `command`, and waits until it prints the address that it listens on.
    pub async fn spawn(command: &mut Command, database: Database) -> Self {
        let home = TempDir::new().unwrap();
        let stderr = home.path().join("stderr");
        let mut process = command
            .current_dir(home.path())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(&stderr).unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let port = loop {
            let Some(line) = within("the address", lines.next_line()).await.unwrap() else {
                panic!("no start: {}", fs::read_to_string(stderr).unwrap());
            };
            if let Some((_, rest)) = line
                .replace("localhost", "127.0.0.1")
                .split_once("http://127.0.0.1:")
            {
                let digits = rest.chars().take_while(char::is_ascii_digit);
                break digits.collect::<String>();
            }
        };
        let stdout = Arc::new(Mutex::new(String::new()));
        let printed = Arc::clone(&stdout);
        tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                printed.lock().unwrap().push_str(&line);
            }
        });
        Self {
            address: format!("127.0.0.1:{port}"),
            database,
            client: reqwest::Client::builder().no_proxy().build().unwrap(),
            process,
            home,
            stdout,
        }
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.process.kill().await.unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        let pid = Pid::from_raw(self.process.id().unwrap().cast_signed()).unwrap();
        kill_process(pid, signal).unwrap();
    }

    /// Sends SIGTERM, and returns the exit code.
    pub async fn terminate(&mut self) -> Option<i32> {
        self.signal(Signal::TERM);
        within("the exit", self.process.wait())
            .await
            .unwrap()
            .code()
    }

    /// Kills the server, and starts another on its database.
    pub async fn crash_and_restart(mut self) -> Self {
        self.kill().await;
        Self::start_on(self.database.clone()).await
    }

    /// Likewise, as if it had run for so many hours first.
    pub async fn after_hours(mut self, hours: i64) -> Self {
        self.kill().await;
        let ms = hours * 3_600_000;
        (self.database).execute(&format!("UPDATE pulse SET uptime = uptime + {ms}"));
        Self::start_on(self.database.clone()).await
    }

    /// Waits until some log has an entry with this text, and opens none to find out.
    pub async fn await_stored(&self, text: &str) {
        within(text, async {
            while !self.database.events().iter().any(|it| it.contains(text)) {
                self.get("/api/server").await;
            }
        })
        .await;
    }

    /// Its log, and whatever it printed after its address.
    pub fn output(&self) -> String {
        let stderr = fs::read(self.home.path().join("stderr")).unwrap_or_default();
        String::from_utf8_lossy(&stderr).into_owned() + &self.stdout.lock().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let output = self.output();
        if std::thread::panicking() {
            eprintln!("the server at {} said:\n{output}", self.address);
        } else {
            // A panic in one of its tasks leaves the process running, and could go unnoticed.
            assert!(!output.contains("panicked at"), "{output}");
        }
    }
}

/// Runs a command that must fail, and returns what it said.
pub async fn refusal(command: &mut Command) -> String {
    let output = within("a refusal", command.output()).await.unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}
