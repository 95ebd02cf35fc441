//! The one TLS stack, for PostgreSQL and for push services.

use std::sync::Arc;

use rustls::crypto::{CryptoProvider, ring};

#[expect(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds with only a C compiler"
)]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}
