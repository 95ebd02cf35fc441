//! Everything below the routes: ports, connections, TLS and certificates.

pub(crate) mod https;
pub(crate) mod lan;
pub(crate) mod listener;
mod text_frame;

pub(crate) use self::text_frame::TextFrame;
