//! Serves the routes whose requests or answers are large, in the background and in bounded memory.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::stream;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::extract::read_body;
use crate::background;
use crate::error::{Error, Result};
use crate::limits::MAX_BODY;
use crate::live::lock;

/// Requests that may wait or be under way. Any more are refused as `busy`.
static PLACES: Semaphore = Semaphore::const_new(400);

/// The bytes of all the large bodies that are in memory.
static UPLOADS: Semaphore = Semaphore::const_new(8 << 20);
const UPLOAD_WAIT: Duration = Duration::from_secs(30);

/// The answers that clients have yet to take, oldest first, each with its size.
static UNREAD: Mutex<VecDeque<(Weak<Unread>, usize)>> = Mutex::new(VecDeque::new());

/// Beyond this the oldest are given up, and their connections closed.
const MAX_UNREAD: usize = 12 << 20;

const PIECE: usize = 16 * 1024;

/// What is left of an answer, unless it has been given up.
type Unread = Mutex<Option<Bytes>>;

pub(super) async fn serve(
    State(max_body): State<usize>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let _place = PLACES.try_acquire().map_err(|_| Error::Busy)?;
    let (parts, body) = request.into_parts();
    let stated = body
        .size_hint()
        .exact()
        .and_then(|size| size.try_into().ok());
    let size = stated.unwrap_or(max_body).min(max_body);
    // A small one does not queue behind slow uploads.
    let share = u32::try_from(if size > MAX_BODY { size } else { 0 }).unwrap_or(u32::MAX);
    let share = timeout(UPLOAD_WAIT, UPLOADS.acquire_many(share))
        .await
        .map_err(|_| Error::Busy)?;
    let request = Request::from_parts(parts, read_body(body, max_body).await?.into());

    // Collected there too, since that is when it is compressed.
    let answer = background::run(async move {
        let _share = share;
        let (parts, body) = next.run(request).await.into_parts();
        to_bytes(body, usize::MAX).await.map(|bytes| (parts, bytes))
    });
    let (mut parts, bytes) = answer.await?.map_err(|_| Error::Busy)?;
    parts
        .headers
        .insert(header::CONTENT_LENGTH, bytes.len().into());
    let body = if bytes.len() > PIECE {
        in_pieces(bytes)
    } else {
        bytes.into()
    };
    Ok(Response::from_parts(parts, body))
}

/// Each piece is a copy, so that what a connection holds does not keep the whole alive.
fn in_pieces(bytes: Bytes) -> Body {
    let (size, answer) = (bytes.len(), Arc::new(Mutex::new(Some(bytes))));
    let mut unread = lock(&UNREAD);
    unread.retain(|(answer, _)| answer.strong_count() > 0);
    while size + unread.iter().map(|(_, size)| size).sum::<usize>() > MAX_UNREAD
        && let Some((oldest, _)) = unread.pop_front()
    {
        oldest.upgrade().map(|oldest| lock(&oldest).take());
    }
    unread.push_back((Arc::downgrade(&answer), size));
    Body::from_stream(stream::iter(std::iter::from_fn(move || {
        match &mut *lock(&answer) {
            Some(rest) if rest.is_empty() => None,
            Some(rest) => Some(Ok(rest.split_to(rest.len().min(PIECE)).to_vec())),
            None => Some(Err(io::Error::other("it was left unread"))),
        }
    })))
}
