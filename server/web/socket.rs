//! One WebSocket: it passes a client's messages to a room or a tournament, and its feed to the client.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use siembra_table::ids::TokenHash;
use siembra_table::protocol::{ClientMessage, ServerMessage};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, tungstenite};

use super::{App, AppState};
use crate::error::{Error, Result};
use crate::limits::{Address, MAX_BODY, MessageLimit, Permit, time_to_take};
use crate::live::{Actor, Feed, Handle, Hello, MemberId, Outgoing};

/// The default of 128 KiB would be most of a connection's memory, and the library zeroes it for
/// every read. A longer message still fits.
const READ_BUFFER: usize = 256;

/// A longer message is sent in fragments. The library copies each frame into a buffer that never
/// shrinks, so a socket would otherwise hold its longest message for good.
const FRAGMENT: usize = 8 * 1024;

/// It bounds the pongs that pile up for a client that never reads.
const MAX_UNSENT: usize = 2 * FRAGMENT;

/// What a welcome is counted as until its size is known.
const WELCOME_ESTIMATE: usize = 256 * 1024;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// After this much silence a client is pinged, and after as much again it is taken for gone.
const SILENCE: Duration = Duration::from_secs(30);

/// How long a client gets to answer a close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// It does the handshake without axum, whose sockets cannot send fragments.
pub(super) async fn upgrade<A: Actor>(
    app: AppState,
    address: Address,
    actor: Handle<A>,
    mut request: Request,
) -> Result<Response> {
    // First, so that a page can learn with a plain request why its socket was refused.
    let permit = app.limits.admit_socket(address)?;
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Error::UpgradeRequired(error.to_string()))?;
    let upgraded = hyper::upgrade::on(&mut request);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_UNSENT)
        .max_message_size(Some(MAX_BODY))
        .max_frame_size(Some(MAX_BODY));
    tokio::spawn(async move {
        let stream = TokioIo::new(upgraded.await.ok()?);
        let mut client = Client {
            app: Arc::clone(&app),
            address,
            token: None,
            socket: WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await,
            actor,
            member: MemberId::unique(),
            feed: None,
            welcome: None,
            limit: app.limits.for_socket(),
            heard: false,
            has_spoken: false,
            pinged: false,
            _permit: permit,
        };
        // On a task of its own, since this one keeps space for the whole handshake.
        app.sockets.spawn(async move { client.run().await });
        Some(())
    });
    Ok(response)
}

/// Why a socket ends.
enum End {
    /// There is nobody left to tell.
    Gone,
    Close(CloseCode, &'static str),
}

struct Client<A: Actor> {
    app: Arc<App>,
    address: Address,
    /// That of the last `hello` that succeeded.
    token: Option<TokenHash>,
    socket: WebSocketStream<TokioIo<Upgraded>>,
    actor: Handle<A>,
    member: MemberId,
    /// `None` until a `hello` succeeds.
    feed: Option<Feed>,
    /// While a welcome is on its way. Each socket has its own copy, and it can be long.
    welcome: Option<Box<Permit>>,
    limit: MessageLimit,
    /// Whether anything has arrived since the last check for silence.
    heard: bool,
    has_spoken: bool,
    pinged: bool,
    _permit: Permit,
}

impl<A: Actor> Client<A> {
    async fn run(&mut self) {
        let Err(end) = self.converse().await;
        Box::pin(self.leave(end)).await;
    }

    async fn leave(&mut self, end: End) {
        self.actor.leave(self.member).await;
        if let End::Close(code, reason) = end {
            let reason = reason.into();
            let _ = self
                .write(Message::Close(Some(CloseFrame { code, reason })))
                .await;
            // To hang up with input unread would reset the connection, and could lose that frame.
            let answer = async { while let Some(Ok(_)) = self.socket.next().await {} };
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
                incoming = self.socket.next() => {
                    Box::pin(self.receive(incoming.ok_or(End::Gone)?)).await?;
                }
            }
        }
    }

    async fn forward(&mut self, outgoing: Option<Outgoing>) -> Result<(), End> {
        match outgoing {
            Some(Outgoing::Text(text)) => {
                if let Some(welcome) = &mut self.welcome {
                    welcome.resize(text.len());
                }
                self.write_text(text).await?;
                if self.welcome.is_some() && self.feed.as_ref().is_some_and(Feed::is_empty) {
                    self.welcome = None;
                }
                Ok(())
            }
            Some(Outgoing::Behind) => {
                let busy = End::Close(CloseCode::Again, "too many sockets are behind");
                self.await_turn_for_welcome().await.map_err(|_| busy)?;
                self.actor.resync(self.member).await;
                Ok(())
            }
            Some(Outgoing::Deleted) => {
                self.write_error(&Error::RoomNotFound).await?;
                Err(End::Close(CloseCode::Normal, "the room has been deleted"))
            }
            None => Err(End::Close(CloseCode::Restart, "the server is restarting")),
        }
    }

    async fn await_turn_for_welcome(&mut self) -> Result<()> {
        self.welcome = None;
        let turn = A::welcomes(&self.app.limits).take(self.address, WELCOME_ESTIMATE);
        self.welcome = Some(turn.await?.into());
        Ok(())
    }

    async fn check_silence(&mut self) -> Result<(), End> {
        if self.feed.is_none() {
            return Err(End::Close(CloseCode::Policy, "no hello in time"));
        }
        if std::mem::take(&mut self.heard) {
            self.pinged = false;
            return Ok(());
        }
        if std::mem::replace(&mut self.pinged, true) {
            return Err(End::Close(CloseCode::Away, "no answer to a ping"));
        }
        self.write(Message::Ping(Vec::new().into())).await
    }

    async fn receive(&mut self, incoming: tungstenite::Result<Message>) -> Result<(), End> {
        self.heard = true;
        let admitted = self.limit.admit();
        let outcome = match incoming {
            Ok(Message::Text(_) | Message::Binary(_)) if admitted.is_err() => admitted,
            Ok(Message::Ping(_) | Message::Pong(_)) if admitted.is_err() => {
                return Err(End::Close(CloseCode::Policy, "too many messages"));
            }
            Ok(Message::Text(text)) => self.handle(&text).await,
            Ok(Message::Binary(_)) => Err(Error::bad_message("send text, not binary")),
            // The library answers these itself, on the next read.
            Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_) | Message::Frame(_)) => {
                Ok(())
            }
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
            self.app.limits.admit_message(
                self.address,
                (self.actor.log_id(), self.token),
                text.len(),
            )?;
        }
        self.has_spoken = true;
        match message? {
            ClientMessage::Hello {
                token,
                organiser,
                passive,
                changes,
            } => {
                let token = token.as_deref().map(TokenHash::of);
                let hello = Hello {
                    member: self.member,
                    token,
                    organiser: organiser.as_deref().map(TokenHash::of),
                    is_passive: passive,
                    wants_changes: changes,
                };
                self.await_turn_for_welcome().await?;
                let joined = self.actor.join(hello).await;
                self.feed = Some(joined.inspect_err(|_| self.welcome = None)?);
                self.token = token;
            }
            _ if self.feed.is_none() => return Err(Error::bad_message("send hello first")),
            ClientMessage::Ping => self.actor.ping(self.member).await,
            message => A::hear(&self.actor, self.member, message).await?,
        }
        Ok(())
    }

    /// Sends an error, after any update that may have been its cause.
    async fn refuse(&mut self, error: &Error) -> Result<(), End> {
        for outgoing in self.feed.as_mut().map(Feed::drain).unwrap_or_default() {
            self.forward(Some(outgoing)).await?;
        }
        self.write_error(error).await
    }

    async fn write_error(&mut self, error: &Error) -> Result<(), End> {
        let message = ServerMessage::Error(error.to_send());
        self.write_text(message.encode().into()).await
    }

    /// A stream cannot be read past a broken frame, so the client is told why it ends.
    async fn explain(&mut self, error: &tungstenite::Error) -> End {
        match error {
            tungstenite::Error::Capacity(_) => {
                let (what, limit) = ("message", MAX_BODY);
                let _ = self.refuse(&Error::TooLarge { what, limit }).await;
                End::Close(CloseCode::Size, "the message is too large")
            }
            tungstenite::Error::Utf8(_) => End::Close(CloseCode::Invalid, "not UTF-8"),
            tungstenite::Error::Protocol(_) => End::Close(CloseCode::Protocol, "bad frame"),
            _ => End::Gone,
        }
    }

    async fn write_text(&mut self, text: Utf8Bytes) -> Result<(), End> {
        if text.len() <= FRAGMENT {
            return self.write(Message::Text(text)).await;
        }
        let (time, mut rest) = (time_to_take(text.len()), Bytes::from(text));
        let fragments = async {
            let mut kind = Data::Text;
            while !rest.is_empty() {
                let part = rest.split_to(rest.len().min(FRAGMENT));
                let frame = Frame::message(part, OpCode::Data(kind), rest.is_empty());
                self.write(Message::Frame(frame)).await?;
                kind = Data::Continue;
            }
            Ok(())
        };
        timeout(time, fragments).await.unwrap_or(Err(End::Gone))
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        match timeout(time_to_take(0), self.socket.send(message)).await {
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
