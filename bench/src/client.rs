//! One socket to a server under test.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use siembra_core::Board;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::peers::{Dialect, View};

/// The longest wait for any one answer.
pub const PATIENCE: Duration = Duration::from_mins(1);

/// The most messages that may come before the one that is awaited.
const MAX_SKIPPED: usize = 10_000;

pub fn http() -> reqwest::Client {
    let builder = reqwest::Client::builder().no_proxy().timeout(PATIENCE);
    builder.build().expect("no TLS, so nothing to fail")
}

pub struct Client {
    socket: WebSocketStream<TcpStream>,
    pub dialect: Box<dyn Dialect>,
    /// The latest that the server has named.
    pub turn_id: u64,
}

impl Client {
    /// `url` begins with `http://`.
    pub async fn connect(url: &str, dialect: impl Dialect + 'static) -> Result<Self> {
        let addresses = Url::parse(url)?.socket_addrs(|| None)?;
        let stream = TcpStream::connect(&*addresses).await?;
        stream.set_nodelay(true)?;
        // Lingering after a close, 100,000 sockets would use up the ports.
        stream.set_zero_linger()?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let upgrade = client_async_with_config(url.replacen("http", "ws", 1), stream, Some(config));
        Ok(Self {
            socket: timeout(PATIENCE, upgrade).await??.0,
            dialect: Box::new(dialect),
            turn_id: 0,
        })
    }

    pub async fn send(&mut self, message: Message) -> Result<()> {
        Ok(self.socket.send(message).await?)
    }

    /// The next message that matters, unread.
    pub async fn receive(&mut self) -> Result<Message> {
        for _ in 0..MAX_SKIPPED {
            let next = timeout(PATIENCE, self.socket.next()).await;
            let message = next.context("no answer")?.context("the server hung up")??;
            if !message.is_ping() && !self.dialect.is_aside(&message) {
                return Ok(message);
            }
        }
        bail!("the server sends nothing but asides")
    }

    pub async fn next_view(&mut self) -> Result<View> {
        let message = self.receive().await?;
        self.read(&message)
    }

    pub fn read(&mut self, message: &Message) -> Result<View> {
        let view = self.dialect.read(message)?;
        self.turn_id = view.turn_id;
        Ok(view)
    }

    /// Waits for the board to change, and checks that it is now `expected`.
    pub async fn expect(&mut self, expected: &Board) -> Result<()> {
        let before = self.turn_id;
        for _ in 0..MAX_SKIPPED {
            let view = self.next_view().await?;
            if view.turn_id != before {
                return check(&view, expected);
            }
        }
        bail!("the board does not change")
    }
}

pub fn check(View { board, .. }: &View, expected: &Board) -> Result<()> {
    ensure!(
        board == expected,
        "the server shows {board:?}, but the rules give {expected:?}"
    );
    Ok(())
}
