//! A PostgreSQL of one test's own, which it may stop or give a certificate.

use std::net::TcpListener;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;
use url::Url;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    /// Its superuser's, with a password.
    pub url: Url,
    folder: TempDir,
}

/// Debian keeps the server's programs off the PATH, in a folder for each version.
fn program(name: &str) -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    env::split_paths(&path)
        .chain(versions.map(|version| version.unwrap().path().join("bin")))
        .map(|folder| folder.join(name))
        .find(|program| program.exists())
        .unwrap_or_else(|| panic!("these tests need {name}: install it, or put it on the PATH"))
}

/// Below the ports that the kernel hands out, so that nothing takes it during a restart.
fn free_port() -> u16 {
    (0..100)
        .map(|_| fastrand::u16(10_000..20_000))
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap()
}

impl Postgres {
    /// Makes one, and does not start it.
    pub fn new() -> Self {
        // Not under TMPDIR, which may be closed to the user that PostgreSQL runs as.
        let folder = TempDir::with_prefix_in("siembra-cluster.", "/tmp").unwrap();
        if rustix::process::geteuid().is_root() {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let (password, port) = (uuid::Uuid::new_v4().simple().to_string(), free_port());
        let url = format!("postgres://siembra:{password}@127.0.0.1:{port}/postgres");
        let url = url.parse().unwrap();
        let postgres = Self { url, folder };
        fs::write(postgres.file("password"), password).unwrap();
        postgres.run(
            "initdb --pgdata data --username siembra --pwfile password --auth scram-sha-256 \
             --encoding UTF8 --no-locale --no-sync",
        );
        postgres
    }

    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(program(words.next().unwrap()));
        command.args(words).current_dir(&self.folder);
        command.env("LOCPATH", self.file("locales"));
        if rustix::process::geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    /// Runs a command in its folder, as its user.
    pub fn run(&self, line: &str) {
        let output = self.command(line).output().unwrap();
        let log = fs::read_to_string(self.file("log")).unwrap_or_default();
        assert!(output.status.success(), "{line}: {output:?}\n{log}");
    }

    /// `settings` are lines of `postgresql.conf`. The machine stays up, so it needs no fsync.
    pub fn start(&self, settings: &str) {
        let port = self.url.port().unwrap();
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\n\
             fsync = off\n{settings}\n"
        );
        fs::write(self.file("data/postgresql.conf"), settings).unwrap();
        self.run("pg_ctl start --pgdata data --log log");
    }

    /// Lets `lc_messages` be `name`. PostgreSQL picks its translation by the name alone, so the
    /// locale that every system has will do under it.
    pub fn add_locale(&self, name: &str) {
        self.run("mkdir locales");
        self.run(&format!("cp -R /usr/lib/locale/C.utf8 locales/{name}"));
    }

    /// `fast` is an orderly stop, and `immediate` is a crash.
    pub fn stop(&self, mode: &str) {
        self.run(&format!("pg_ctl stop --pgdata data --mode {mode}"));
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // It may have been stopped already.
        let stop = "pg_ctl stop --pgdata data --mode immediate";
        let _ = self.command(stop).output();
    }
}
