//! A TCP relay to PostgreSQL that can lose the answer to a commit.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use url::Url;

const APPEND: &[u8] = b"INSERT INTO events";

pub struct Relay {
    /// The same database, through the relay.
    pub url: Url,
    is_armed: Arc<AtomicBool>,
}

impl Relay {
    pub async fn to(database: &Url) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (mut url, port) = (database.clone(), database.port().unwrap());
        url.set_port(Some(listener.local_addr().unwrap().port()))
            .unwrap();
        url.set_query(Some("sslmode=disable"));
        let is_armed = Arc::new(AtomicBool::new(false));
        let armed = Arc::clone(&is_armed);
        tokio::spawn(async move {
            while let Ok((node, _)) = listener.accept().await {
                tokio::spawn(carry(node, port, Arc::clone(&armed)));
            }
        });
        Self { url, is_armed }
    }

    /// The next append reaches the database, and its sender's connection is then cut.
    pub fn lose_next_answer(&self) {
        self.is_armed.store(true, SeqCst);
    }

    pub fn has_lost_it(&self) -> bool {
        !self.is_armed.load(SeqCst)
    }
}

async fn carry(mut node: TcpStream, port: u16, is_armed: Arc<AtomicBool>) -> io::Result<()> {
    let mut database = TcpStream::connect(("127.0.0.1", port)).await?;
    let (mut request, mut answer) = (vec![0; 65536], vec![0; 65536]);
    loop {
        tokio::select! {
            length = node.read(&mut request) => {
                let request = &request[..length?];
                if request.is_empty() {
                    return Ok(());
                }
                database.write_all(request).await?;
                let is_append = request.windows(APPEND.len()).any(|bytes| bytes == APPEND);
                if is_append && is_armed.swap(false, SeqCst) {
                    drop(node);
                    // The database sees nothing amiss until it has answered.
                    return database.read(&mut answer).await.map(drop);
                }
            }
            length = database.read(&mut answer) => match length? {
                0 => return Ok(()),
                length => node.write_all(&answer[..length]).await?,
            }
        }
    }
}
