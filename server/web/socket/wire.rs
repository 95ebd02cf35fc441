//! The frames on one WebSocket.
//!
//! The library reads them, and writes pings, pongs and closes. It would copy a text into a buffer
//! of the socket's own, which never shrinks, so texts go straight to the stream instead.

use std::pin::pin;

use futures_util::future::poll_immediate;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};

use crate::limits::{MAX_BODY, time_to_take};
use crate::net::TextFrame;

/// The default of 128 KiB would be most of a connection's memory, and the library zeroes it for
/// every read. A longer message still fits.
const READ_BUFFER: usize = 256;

/// The client has hung up, or has stopped reading. Nothing more can be written to it.
pub(super) struct Gone;

pub(super) struct Wire(WebSocketStream<TokioIo<Upgraded>>);

impl Wire {
    pub(super) async fn new(stream: Upgraded) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(0)
            .max_message_size(Some(MAX_BODY))
            .max_frame_size(Some(MAX_BODY));
        let stream = TokioIo::new(stream);
        Self(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await)
    }

    /// It is safe to cancel. A ping or a close must be followed by [`Self::answer`].
    pub(super) fn read(&mut self) -> impl Future<Output = Option<tungstenite::Result<Message>>> {
        self.0.next()
    }

    /// Sends all of the library's answer to a ping or a close, so that no text can land in the middle of it.
    pub(super) async fn answer(&mut self) -> Result<(), Gone> {
        in_time(0, self.0.flush()).await
    }

    pub(super) async fn write_control(&mut self, message: Message) -> Result<(), Gone> {
        in_time(0, self.0.send(message)).await
    }

    pub(super) async fn write_text(&mut self, frame: &TextFrame) -> Result<(), Gone> {
        let (bytes, stream) = (frame.bytes(), self.0.get_mut());
        in_time(bytes.len(), async {
            stream.write_all(bytes).await?;
            stream.flush().await
        })
        .await
    }
}

/// Nearly every write is done at once, and needs no timer.
async fn in_time<E>(bytes: usize, write: impl Future<Output = Result<(), E>>) -> Result<(), Gone> {
    let mut write = pin!(async { write.await.map_err(|_| Gone) });
    if let Some(written) = poll_immediate(&mut write).await {
        return written;
    }
    (Box::pin(timeout(time_to_take(bytes), write)).await).unwrap_or(Err(Gone))
}
