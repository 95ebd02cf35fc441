//! The database's URL: how far `sslmode` trusts the server, and the password stays secret.

use tokio_postgres::NoTls;
use url::Url;

use crate::postgres::Postgres;
use crate::shared::{node_command, run, spawn, until};
use crate::support::{Database, Server, kalah, siembra};

const NEW_KEY: &str = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

fn url_with(postgres: &Postgres, host: &str, mode: &str, root: Option<&str>) -> Url {
    let mut url = postgres.url.clone();
    url.set_host(Some(host)).unwrap();
    url.query_pairs_mut().append_pair("sslmode", mode);
    if let Some(root) = root {
        let file = postgres.file(format!("{root}.crt"));
        url.query_pairs_mut()
            .append_pair("sslrootcert", file.to_str().unwrap());
    }
    url
}

/// Not loopback by its looks, so it counts as another machine. But to connect to it is to reach this one.
const ELSEWHERE: &str = "0.0.0.0";

/// Makes the authorities `ca` and `other`, and a certificate from the first for the server.
fn certify(postgres: &Postgres, name: &str) {
    for ca in ["ca", "other"] {
        postgres.run(&format!(
            "{NEW_KEY} -subj /CN={ca} -keyout {ca}.key -out {ca}.crt"
        ));
    }
    postgres.run(&format!(
        "{NEW_KEY} -subj /CN={name} -keyout data/server.key -out data/server.crt \
         -CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:{name} \
         -addext basicConstraints=critical,CA:FALSE"
    ));
}

/// Asserts that a node works, and that PostgreSQL sees its connections as encrypted or not.
async fn expect_served(postgres: &Postgres, url: &Url, is_encrypted: bool) {
    let log = || std::fs::read_to_string(postgres.file("log")).unwrap();
    let before = log().len();
    let node = spawn(node_command(url).env("RUST_LOG", "trace")).await;
    node.make_room(&kalah()).await;
    assert!(!node.output().contains(url.password().unwrap()));
    let log = log();
    let is_login = |line: &&str| line.contains("connection authorized");
    let logins: Vec<_> = log[before..].lines().filter(is_login).collect();
    assert!(logins.len() >= 3, "{log}");
    for login in logins {
        assert_eq!(login.contains("SSL enabled"), is_encrypted, "{url} {login}");
    }
}

/// Asserts that a node does not start, and names `cause` but not the password.
async fn expect_refused(url: &Url, cause: &str) {
    let (is_done, said) = run(node_command(url).env("RUST_LOG", "trace")).await;
    assert!(!is_done && said.contains(cause), "{url}: {said}");
    assert!(!said.contains(url.password().unwrap()), "{said}");
}

#[tokio::test]
async fn each_sslmode_trusts_as_far_as_it_says() {
    let postgres = Postgres::new();
    certify(&postgres, "localhost");
    let named = |mode, root| url_with(&postgres, "localhost", mode, root);
    let misnamed = |mode, root| url_with(&postgres, "127.0.0.1", mode, root);

    postgres.start("log_connections = on");
    for mode in ["disable", "prefer"] {
        expect_served(&postgres, &named(mode, None), false).await;
    }
    for mode in ["require", "verify-ca", "verify-full"] {
        expect_refused(&named(mode, Some("ca")), "does not support TLS").await;
    }

    postgres.stop("fast");
    postgres.start("log_connections = on\nssl = on");
    expect_served(&postgres, &named("disable", None), false).await;
    for url in [
        postgres.url.clone(),
        misnamed("prefer", None),
        misnamed("require", None),
        misnamed("verify-ca", Some("ca")),
        named("verify-full", Some("ca")),
    ] {
        expect_served(&postgres, &url, true).await;
    }
    for mode in ["require", "verify-ca", "verify-full"] {
        expect_refused(&named(mode, Some("other")), "UnknownIssuer").await;
    }
    expect_refused(&named("verify-full", None), "certificate").await;
    expect_refused(&misnamed("verify-full", Some("ca")), "not valid for name").await;
    expect_refused(&named("verify-full", Some("missing")), "missing.crt").await;
    expect_refused(&named("verify", None), "sslmode must be").await;
}

#[tokio::test]
async fn another_machine_is_verified_unless_the_url_chooses() {
    let postgres = Postgres::new();
    certify(&postgres, "db.example.org");
    let (password, port) = (
        postgres.url.password().unwrap(),
        postgres.url.port().unwrap(),
    );
    let url = |host: &str, settings: &str| -> Url {
        let url = format!("postgres://siembra:{password}@{host}:{port}/postgres?{settings}");
        url.parse().unwrap()
    };
    let root = |name| format!("sslrootcert={}", postgres.file(name).display());
    let (ours, others) = (root("ca.crt"), root("other.crt"));
    let far = |settings: &str| {
        url(
            "db.example.org",
            &format!("hostaddr={ELSEWHERE}&{settings}"),
        )
    };

    postgres.start("log_connections = on");
    for url in [url(ELSEWHERE, ""), far(""), far(&ours)] {
        expect_refused(&url, "add sslmode=disable").await;
    }
    let log = std::fs::read_to_string(postgres.file("log")).unwrap();
    assert!(!log.contains("connection authenticated"), "{log}");
    for url in [
        far("sslmode=disable"),
        far("sslmode=prefer"),
        url("localhost", &others),
        url("db.example.org", "hostaddr=127.0.0.1"),
        url(ELSEWHERE, "host=localhost"),
    ] {
        expect_served(&postgres, &url, false).await;
    }
    // The first host's failure is not hidden by the last one's.
    let both = url(ELSEWHERE, "host=/missing");
    expect_refused(&both, "host 1: error performing TLS handshake").await;

    postgres.stop("fast");
    postgres.start("log_connections = on\nssl = on");
    expect_served(&postgres, &far(&ours), true).await;
    expect_served(&postgres, &far("sslmode=require"), true).await;
    expect_refused(&far(""), "Add sslrootcert=FILE").await;
    expect_refused(&far(&others), "sslrootcert must hold").await;
    expect_refused(&url(ELSEWHERE, &ours), "sslmode=verify-ca").await;

    let with_system_roots = |file| {
        let mut command = node_command(&far(""));
        command.env("SSL_CERT_FILE", postgres.file(file));
        command.env_remove("SSL_CERT_DIR");
        command
    };
    let node = spawn(&mut with_system_roots("ca.crt")).await;
    node.make_room(&kalah()).await;
    let (is_done, said) = run(&mut with_system_roots("none.crt")).await;
    assert!(!is_done && said.contains("no root certificate"), "{said}");
    assert!(said.contains("Add sslrootcert=FILE"), "{said}");
}

#[tokio::test]
async fn a_refusal_in_another_language_is_still_a_refusal() {
    let postgres = Postgres::new();
    postgres.add_locale("de_DE.utf8");
    postgres.start("lc_messages = 'de_DE.utf8'");
    let node = spawn(&mut node_command(&postgres.url)).await;
    let connected = tokio_postgres::connect(postgres.url.as_str(), NoTls).await;
    let (sql, connection) = connected.unwrap();
    tokio::spawn(connection);
    let forbid = "ALTER TABLE events ADD CHECK (false) NOT VALID";
    sql.batch_execute(forbid).await.unwrap();
    let error = sql.batch_execute("SELECT 1 / 0").await.unwrap_err();
    let severity = error.as_db_error().unwrap().severity();
    assert_eq!(severity, "FEHLER", "this PostgreSQL has no translations");

    let answer = node.post("/api/rooms", &kalah()).await;
    let message = answer.error(503, "store_unavailable");
    assert!(message.contains("SQLSTATE 23514"), "{message}");
}

#[tokio::test]
async fn the_password_is_in_no_log_or_error() {
    let postgres = Postgres::new();
    let (url, password) = (&postgres.url, postgres.url.password().unwrap());
    expect_refused(url, "cannot connect").await;
    postgres.start("");
    for (from, to, cause) in [
        (password, "not-the-password", "authentication failed"),
        ("/postgres", "/missing", "does not exist"),
        (
            "/postgres",
            "/postgres?sslcert=1",
            "unknown setting: sslcert",
        ),
        ("postgres://", "mysql://", "database"),
        ("postgres://", "postgress://", "database"),
    ] {
        let wrong = url.as_str().replace(from, to).parse().unwrap();
        expect_refused(&wrong, cause).await;
    }

    let file = Database::sqlite();
    Server::start_on(file.clone()).await.terminate().await;
    let file = file.location();
    let file = std::path::Path::new(&file).to_str().unwrap();
    for (words, succeeds) in [
        (&["--help"][..], true),
        (&["import", file], true),
        (&["import", url.as_str()], false),
        (&["backup", file], false),
        (&["backup", url.as_str(), "--database", file], false),
    ] {
        let mut command = siembra();
        command.args(words).env("RUST_LOG", "trace");
        let (is_done, said) = run(command.env("SIEMBRA_DATABASE", url.as_str())).await;
        assert_eq!(is_done, succeeds, "{said}");
        assert!(!said.contains(password), "{said}");
    }

    let mut node = spawn(node_command(url).env("RUST_LOG", "trace")).await;
    node.table(&kalah()).await.play(0).await;
    postgres.stop("immediate");
    let answer = node.post("/api/rooms", &kalah()).await;
    assert!(!answer.error(503, "store_unavailable").contains(password));
    let is_logged = async || node.output().contains("cannot reach PostgreSQL");
    until("the outage in the log", is_logged).await;
    assert_eq!(node.terminate().await, Some(0));
    assert!(!node.output().contains(password));
}

#[tokio::test]
async fn a_self_signed_certificate_is_its_own_root_as_in_psql() {
    let postgres = Postgres::new();
    postgres.run(&format!(
        "{NEW_KEY} -subj /CN=localhost -keyout data/server.key -out data/server.crt"
    ));
    postgres.run(&format!(
        "{NEW_KEY} -subj /CN=localhost -keyout other.key -out other.crt"
    ));
    postgres.start("log_connections = on\nssl = on");
    let full = |host, root| url_with(&postgres, host, "verify-full", Some(root));
    expect_served(&postgres, &full("localhost", "data/server"), true).await;
    expect_refused(&full("127.0.0.1", "data/server"), "not valid for name").await;
    expect_refused(&full("localhost", "other"), "certificate").await;
}
