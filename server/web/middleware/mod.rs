//! What happens to a request before its route, and to its answer afterwards.

pub(super) mod guard;
pub(super) mod headers;
pub(super) mod large_bodies;
pub(super) mod redirect;
pub(super) mod unread;
