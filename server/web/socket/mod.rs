//! One WebSocket: it passes a client's messages to a room or a tournament, and its feed to the client.

mod wire;

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use siembra_table::ids::TokenHash;
use siembra_table::protocol::{ClientMessage, ServerMessage};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message, Utf8Bytes};

use self::wire::{Gone, Wire};
use super::{App, AppState};
use crate::error::{Error, Result};
use crate::limits::{Address, MAX_BODY, MessageLimit, Permit};
use crate::live::{Actor, Feed, Handle, Hello, MemberId, Outgoing};

/// What a welcome is counted as until its size is known.
const WELCOME_ESTIMATE: usize = 256 * 1024;

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);

/// After this much silence a client is pinged, and after as much again it is taken for gone.
const SILENCE: Duration = Duration::from_secs(30);

/// How long a client gets to answer a close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// It does the handshake without axum, whose sockets hide their stream.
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
    tokio::spawn(async move {
        let wire = Wire::new(upgraded.await.ok()?).await;
        let mut client = Client {
            app: Arc::clone(&app),
            address,
            token: None,
            wire,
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

impl From<Gone> for End {
    fn from(_: Gone) -> Self {
        Self::Gone
    }
}

struct Client<A: Actor> {
    app: Arc<App>,
    address: Address,
    /// That of the last `hello` that succeeded.
    token: Option<TokenHash>,
    wire: Wire,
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
            let close = Message::Close(Some(CloseFrame { code, reason }));
            let _ = self.wire.write_control(close).await;
            // To hang up with input unread would reset the connection, and could lose that frame.
            let answer = async { while let Some(Ok(_)) = self.wire.read().await {} };
            let _ = timeout(CLOSE_TIMEOUT, answer).await;
        }
    }

    /// All but a move's way is boxed, here and below, so that a socket that only waits does not carry its size.
    async fn converse(&mut self) -> Result<std::convert::Infallible, End> {
        let mut check = std::pin::pin!(sleep(HELLO_TIMEOUT));
        loop {
            tokio::select! {
                // The feed goes first, so that a client cannot fill it by sending without pause.
                biased;
                outgoing = next(&mut self.feed) => self.forward(outgoing).await?,
                () = &mut check => {
                    Box::pin(self.check_silence()).await?;
                    check.as_mut().reset(Instant::now() + SILENCE);
                }
                incoming = self.wire.read() => match incoming.ok_or(End::Gone)? {
                    Ok(Message::Text(text)) => self.receive_text(text).await?,
                    other => Box::pin(self.receive_other(other)).await?,
                },
            }
        }
    }

    async fn forward(&mut self, outgoing: Option<Outgoing>) -> Result<(), End> {
        match outgoing {
            Some(Outgoing::Text(frame)) => {
                if let Some(welcome) = &mut self.welcome {
                    welcome.resize(frame.bytes().len());
                }
                self.wire.write_text(&frame).await?;
                if self.welcome.is_some() && self.feed.as_ref().is_some_and(Feed::is_empty) {
                    self.welcome = None;
                }
                Ok(())
            }
            Some(Outgoing::Behind) => Box::pin(self.catch_up()).await,
            Some(Outgoing::Deleted) => {
                Box::pin(self.write_error(&Error::RoomNotFound)).await?;
                Err(End::Close(CloseCode::Normal, "the room has been deleted"))
            }
            None => Err(End::Close(CloseCode::Restart, "the server is restarting")),
        }
    }

    async fn catch_up(&mut self) -> Result<(), End> {
        let busy = End::Close(CloseCode::Again, "too many sockets are behind");
        self.await_turn_for_welcome().await.map_err(|_| busy)?;
        self.actor.resync(self.member).await;
        Ok(())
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
        let ping = Message::Ping(Vec::new().into());
        Ok(self.wire.write_control(ping).await?)
    }

    async fn receive_text(&mut self, text: Utf8Bytes) -> Result<(), End> {
        self.heard = true;
        match self.handle(&text).await {
            Ok(()) => Ok(()),
            Err(error) => Box::pin(self.refuse(&error)).await,
        }
    }

    async fn receive_other(&mut self, incoming: tungstenite::Result<Message>) -> Result<(), End> {
        self.heard = true;
        let admitted = self.limit.admit();
        match incoming {
            Ok(Message::Ping(_) | Message::Pong(_)) if admitted.is_err() => {
                Err(End::Close(CloseCode::Policy, "too many messages"))
            }
            Ok(Message::Ping(_)) => Ok(self.wire.answer().await?),
            Ok(Message::Pong(_)) => Ok(()),
            Ok(Message::Close(_)) => {
                self.wire.answer().await?;
                Err(End::Gone)
            }
            Ok(_) => {
                let binary = || Error::bad_message("send text, not binary");
                self.refuse(&admitted.err().unwrap_or_else(binary)).await
            }
            Err(error) => Err(self.explain(&error).await),
        }
    }

    async fn handle(&mut self, text: &str) -> Result<()> {
        self.limit.admit()?;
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
                let hello = Hello {
                    member: self.member,
                    token: token.as_deref().map(TokenHash::of),
                    organiser: organiser.as_deref().map(TokenHash::of),
                    is_passive: passive,
                    wants_changes: changes,
                };
                Box::pin(self.join(hello)).await?;
            }
            _ if self.feed.is_none() => return Err(Error::bad_message("send hello first")),
            ClientMessage::Ping => self.actor.ping(self.member).await,
            message => A::hear(&self.actor, self.member, message).await?,
        }
        Ok(())
    }

    async fn join(&mut self, hello: Hello) -> Result<()> {
        self.await_turn_for_welcome().await?;
        let joined = self.actor.join(hello).await;
        self.feed = Some(joined.inspect_err(|_| self.welcome = None)?);
        self.token = hello.token;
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
        Ok(self.wire.write_text(&message.encode().into()).await?)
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
}

async fn next(feed: &mut Option<Feed>) -> Option<Outgoing> {
    match feed {
        Some(feed) => feed.recv().await,
        None => std::future::pending().await,
    }
}
