//! One WebSocket: it passes a client's messages to the room, and the room's feed to the client.

use std::error::Error as _;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use tokio::time::{Instant, sleep, timeout};

use super::App;
use super::origin::ClientIp;
use super::venue::Venue;
use crate::error::{Error, Result};
use crate::ids::TokenHash;
use crate::limits::{MAX_BODY, MessageLimit, Permit};
use crate::live::{Feed, Hello, MemberId, Outgoing};
use crate::protocol::{ClientMessage, ServerMessage};

/// The default of 128 KiB would be most of a connection's memory, and the library zeroes it for
/// every read. A longer message still fits.
const READ_BUFFER: usize = 256;

/// More than the longest update. It bounds the pongs that pile up for a client that never reads.
const MAX_UNSENT: usize = 1024 * 1024;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// After this much silence a client is pinged, and after as much again it is taken for gone.
const SILENCE: Duration = Duration::from_secs(30);

/// How long a client gets to answer a close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// A client that accepts no data for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) async fn upgrade<V: Venue>(
    State(app): State<Arc<App>>,
    ClientIp(ip): ClientIp,
    room: V,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    // First, so that a page can learn with a plain request why its socket was refused.
    let permit = app.limits.admit_socket(ip)?;
    let upgrade = upgrade.map_err(|rejection| Error::UpgradeRequired(rejection.body_text()))?;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT)
        .max_message_size(MAX_BODY)
        .max_frame_size(MAX_BODY);
    Ok(upgrade.on_upgrade(move |socket| {
        let mut client = Client {
            app: app.clone(),
            ip,
            token: None,
            socket,
            room,
            member: MemberId::unique(),
            feed: None,
            limit: app.limits.for_socket(),
            heard: false,
            has_spoken: false,
            pinged: false,
            _permit: permit,
        };
        // On a task of its own, since axum's keeps space for the whole handshake.
        app.sockets.spawn(async move { client.run().await });
        std::future::ready(())
    }))
}

/// Why a socket ends.
enum End {
    /// There is nobody left to tell.
    Gone,
    Close(u16, &'static str),
}

struct Client<V> {
    app: Arc<App>,
    ip: IpAddr,
    /// That of the last `hello` that succeeded.
    token: Option<TokenHash>,
    socket: WebSocket,
    room: V,
    member: MemberId,
    /// `None` until a `hello` succeeds.
    feed: Option<Feed>,
    limit: MessageLimit,
    /// Whether anything has arrived since the last check for silence.
    heard: bool,
    has_spoken: bool,
    pinged: bool,
    _permit: Permit,
}

impl<V: Venue> Client<V> {
    async fn run(&mut self) {
        let Err(end) = self.converse().await;
        Box::pin(self.leave(end)).await;
    }

    async fn leave(&mut self, end: End) {
        self.room.leave(self.member).await;
        if let End::Close(code, reason) = end {
            let reason = reason.into();
            let _ = self
                .write(Message::Close(Some(CloseFrame { code, reason })))
                .await;
            // To hang up with input unread would reset the connection, and could lose that frame.
            let answer = async { while let Some(Ok(_)) = self.socket.recv().await {} };
            let _ = timeout(CLOSE_TIMEOUT, answer).await;
        }
    }

    /// What it does now and then is boxed, so that a socket that only waits does not carry its size.
    async fn converse(&mut self) -> Result<std::convert::Infallible, End> {
        let mut check = std::pin::pin!(sleep(HELLO_TIMEOUT));
        loop {
            tokio::select! {
                // The feed goes first, so that a client cannot fill it by sending without pause.
                biased;
                outgoing = next(&mut self.feed) => Box::pin(self.forward(outgoing)).await?,
                () = &mut check => {
                    Box::pin(self.check_silence()).await?;
                    check.as_mut().reset(Instant::now() + SILENCE);
                }
                incoming = self.socket.recv() => {
                    Box::pin(self.receive(incoming.ok_or(End::Gone)?)).await?;
                }
            }
        }
    }

    async fn forward(&mut self, outgoing: Option<Outgoing>) -> Result<(), End> {
        match outgoing {
            Some(Outgoing::Text(text)) => self.write(Message::Text(text)).await,
            Some(Outgoing::Behind) => {
                self.room.resync(self.member).await;
                Ok(())
            }
            Some(Outgoing::Deleted) => {
                self.write(Message::Text(
                    ServerMessage::from(&Error::RoomNotFound).encode(),
                ))
                .await?;
                Err(End::Close(close_code::NORMAL, "the room has been deleted"))
            }
            None => Err(End::Close(close_code::RESTART, "the server is restarting")),
        }
    }

    async fn check_silence(&mut self) -> Result<(), End> {
        if self.feed.is_none() {
            return Err(End::Close(close_code::POLICY, "no hello in time"));
        }
        if std::mem::take(&mut self.heard) {
            self.pinged = false;
            return Ok(());
        }
        if std::mem::replace(&mut self.pinged, true) {
            return Err(End::Close(close_code::AWAY, "no answer to a ping"));
        }
        self.write(Message::Ping(Vec::new().into())).await
    }

    async fn receive(&mut self, incoming: Result<Message, axum::Error>) -> Result<(), End> {
        self.heard = true;
        let admitted = self.limit.admit();
        let outcome = match incoming {
            Ok(Message::Text(_) | Message::Binary(_)) if admitted.is_err() => admitted,
            Ok(Message::Ping(_) | Message::Pong(_)) if admitted.is_err() => {
                return Err(End::Close(close_code::POLICY, "too many messages"));
            }
            Ok(Message::Text(text)) => self.handle(&text).await,
            Ok(Message::Binary(_)) => Err(Error::BadMessage("send text, not binary".into())),
            // The library answers these itself, on the next read.
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_)) => Ok(()),
            Err(error) => return Err(self.explain(&error).await),
        };
        match outcome {
            Ok(()) => Ok(()),
            Err(error) => self.refuse(&error).await,
        }
    }

    async fn handle(&mut self, text: &str) -> Result<()> {
        // A whole school's watchers may come back at once, so the `hello` that lets one in is free.
        let message = ClientMessage::parse(text);
        if self.has_spoken || !matches!(message, Ok(ClientMessage::Hello { .. })) {
            self.app
                .limits
                .admit_message((self.ip, self.room.key(), self.token))?;
        }
        self.has_spoken = true;
        match message? {
            ClientMessage::Hello {
                token,
                changes: wants_changes,
            } => {
                let token = token.as_deref().map(TokenHash::of);
                let hello = Hello {
                    token,
                    wants_changes,
                };
                self.feed = Some(self.room.join(self.member, hello).await?);
                self.token = token;
            }
            _ if self.feed.is_none() => return Err(Error::BadMessage("send hello first".into())),
            message => self.room.hear(self.member, message).await?,
        }
        Ok(())
    }

    /// Sends an error, after any update that may have been its cause.
    async fn refuse(&mut self, error: &Error) -> Result<(), End> {
        for outgoing in self.feed.as_mut().map(Feed::drain).unwrap_or_default() {
            self.forward(Some(outgoing)).await?;
        }
        self.write(Message::Text(ServerMessage::from(error).encode()))
            .await
    }

    /// A stream cannot be read past a broken frame, so the client is told why it ends.
    async fn explain(&mut self, error: &axum::Error) -> End {
        match error.source().and_then(|source| source.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => {
                let (what, limit) = ("message", MAX_BODY);
                let _ = self.refuse(&Error::TooLarge { what, limit }).await;
                End::Close(close_code::SIZE, "the message is too large")
            }
            Some(tungstenite::Error::Utf8(_)) => End::Close(close_code::INVALID, "not UTF-8"),
            Some(tungstenite::Error::Protocol(_)) => End::Close(close_code::PROTOCOL, "bad frame"),
            _ => End::Gone,
        }
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        match timeout(WRITE_TIMEOUT, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(End::Gone),
        }
    }
}

async fn next(feed: &mut Option<Feed>) -> Option<Outgoing> {
    match feed {
        Some(feed) => feed.recv().await,
        None => std::future::pending().await,
    }
}
