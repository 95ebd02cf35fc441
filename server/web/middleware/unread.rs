//! Answers that their clients have yet to take.

use axum::body::{Bytes, to_bytes};
use axum::http::response::Parts;
use axum::response::Response;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::error::{Error, Result};
use crate::limits::{MAX_BODY, Permit, time_to_take};
use crate::net::listener::Connection;

/// Marks an answer whose bytes are not its request's to count: they are counted as a download, or
/// are a file that everyone shares.
#[derive(Clone, Copy)]
pub(crate) struct Counted;

/// The whole answer. Left as a stream, a compressed one would keep its compressor, which is far
/// larger, for as long as the client did not read.
pub(crate) async fn collect(response: Response) -> Result<(Parts, Bytes)> {
    let (parts, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Error::Busy)?;
    Ok((parts, bytes))
}

/// The same bytes, which keep `permit` until the last of them has been sent.
pub(crate) fn with_permit(bytes: Bytes, permit: Permit) -> Bytes {
    Bytes::from_owner(Holding(bytes, permit))
}

/// As [`with_permit`], and a client that leaves a long answer unread loses its connection.
pub(crate) fn hold(bytes: Bytes, permit: Permit, connection: Connection) -> Bytes {
    let time = time_to_take(bytes.len());
    let deadline = (bytes.len() > MAX_BODY).then(|| {
        AbortOnDropHandle::new(tokio::spawn(async move {
            sleep(time).await;
            connection.hang_up();
        }))
    });
    Bytes::from_owner(Holding(bytes, (permit, deadline)))
}

/// Bytes, and something that is dropped with them.
struct Holding<T>(Bytes, T);

impl<T> AsRef<[u8]> for Holding<T> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
