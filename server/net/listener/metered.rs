//! Counts what a client makes a connection hold by sending a lot at once, such as long headers that
//! never end. The libraries' buffers grow to fit it, and stay that large.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::limits::{Address, MAX_HEADERS, Permit, Pool};

/// What a connection's own place covers.
const INCLUDED: usize = 8 * 1024;

pub(super) struct Metered<S> {
    stream: S,
    pool: Pool,
    address: Address,
    /// The bytes that have been read since the last write.
    unanswered: usize,
    permit: Option<Box<Permit>>,
    /// Set once it has a permit.
    has_grown: Arc<AtomicBool>,
}

impl<S> Metered<S> {
    pub(super) fn new(stream: S, pool: Pool, address: Address, has_grown: Arc<AtomicBool>) -> Self {
        Self {
            stream,
            pool,
            address,
            unanswered: 0,
            permit: None,
            has_grown,
        }
    }

    /// Says whether the address's share has room for it.
    fn count(&mut self, read: usize) -> bool {
        self.unanswered = self.unanswered.saturating_add(read);
        if self.unanswered <= INCLUDED {
            return true;
        }
        // Buffers double as they grow. What is longer than the longest headers only passes through.
        let bytes = self.unanswered.min(MAX_HEADERS).next_power_of_two();
        if let Some(permit) = &mut self.permit {
            return permit.grow_to(bytes).is_ok();
        }
        self.has_grown.store(true, Relaxed);
        self.permit = self.pool.try_take(self.address, bytes).ok().map(Box::new);
        self.permit.is_some()
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for Metered<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        let fits = self.count(buffer.filled().len() - before);
        Poll::Ready(fits.then_some(()).ok_or(io::ErrorKind::OutOfMemory.into()))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Metered<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.unanswered = 0;
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.unanswered = 0;
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
