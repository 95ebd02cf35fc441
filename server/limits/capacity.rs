//! The size of something that everyone needs, and how much of it one address may have.

use super::Address;
use crate::error::Error;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub(crate) in_all: usize,
    /// For each address.
    pub(crate) share: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Full {
    InAll,
    Share,
}

impl Capacity {
    /// Whether `address` may have more, when everyone has `in_all` and it has `own`. What it then
    /// takes may be of any size, so that a large thing is never shut out for good.
    pub(super) fn check(self, address: Address, in_all: usize, own: usize) -> Result<(), Full> {
        if own >= self.share && !address.is_exempt() {
            Err(Full::Share)
        } else if in_all >= self.in_all {
            Err(Full::InAll)
        } else {
            Ok(())
        }
    }
}

impl From<Full> for Error {
    fn from(full: Full) -> Self {
        match full {
            Full::InAll => Self::Busy,
            Full::Share => Self::RateLimited("requests are under way from this address"),
        }
    }
}
