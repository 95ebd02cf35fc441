//! Serves the routes whose requests or answers are large, in the background and in bounded memory.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::unread::{self, Counted};
use crate::error::Result;
use crate::limits::{Address, Limits, MAX_BODY, background};
use crate::web::extract::{read_body, stated_size};

/// What an answer is counted as until it has been worked out.
const ESTIMATE: usize = 1 << 20;

pub(crate) async fn serve(
    State((limits, max_body)): State<(Arc<Limits>, usize)>,
    address: Address,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (parts, body) = request.into_parts();
    // A small one is counted with its request, and does not queue behind slow uploads.
    let upload = match stated_size(&body, max_body) {
        ..=MAX_BODY => None,
        size => Some(limits.uploads.take(address, size).await?),
    };
    let request = Request::from_parts(parts, read_body(body, max_body).await?.into());

    let mut download = limits.downloads.take(address, ESTIMATE).await?;
    // Collected there too, since that is when it is compressed.
    let answer = background::run(address, async move {
        let _upload = upload;
        unread::collect(next.run(request).await).await
    });
    let (mut parts, bytes) = answer.await??;
    download.resize(bytes.len());
    parts.extensions.insert(Counted);
    let bytes = unread::with_permit(bytes, download);
    Ok(Response::from_parts(parts, bytes.into()))
}
