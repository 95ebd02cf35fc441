//! A database of its own on the PostgreSQL that `tests/postgres` starts.

use tokio_postgres::{Error, NoTls, SimpleQueryMessage};
use url::Url;
use uuid::Uuid;

pub struct Postgres {
    server: Url,
    name: String,
}

impl Postgres {
    pub fn create(server: &str) -> Self {
        let server = Url::parse(server).expect("SIEMBRA_TEST_POSTGRES is a URL");
        let name = format!("api_{}", Uuid::new_v4().simple());
        query(&server, &format!("CREATE DATABASE {name}")).unwrap();
        Self { server, name }
    }

    pub fn url(&self) -> Url {
        let mut url = self.server.clone();
        url.set_path(&self.name);
        url
    }

    /// The first column of each row, as text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        query(&self.url(), sql).unwrap()
    }

    /// Every row of every table as text, with binary columns in hex.
    pub fn dump(&self) -> String {
        self.query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
            .iter()
            .flat_map(|table| self.query(&format!("SELECT whole::text FROM {table} whole")))
            .collect()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let sql = format!("DROP DATABASE {} WITH (FORCE)", self.name);
        if let Err(error) = query(&self.server, &sql) {
            eprintln!("{} is left behind: {error:?}", self.name);
        }
    }
}

/// Blocks, as SQLite does and as `drop` must, so it needs a runtime apart from the test's.
fn query(url: &Url, sql: &str) -> Result<Vec<String>, Error> {
    let ask = super::within("PostgreSQL", async {
        let (client, connection) = tokio_postgres::connect(url.as_str(), NoTls).await?;
        tokio::spawn(connection);
        let messages = client.simple_query(sql).await?;
        let values = messages.iter().filter_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        });
        Ok(values.collect())
    });
    std::thread::scope(|scope| {
        let asking = scope.spawn(|| {
            let mut runtime = tokio::runtime::Builder::new_current_thread();
            runtime.enable_all().build().unwrap().block_on(ask)
        });
        asking.join().unwrap()
    })
}
