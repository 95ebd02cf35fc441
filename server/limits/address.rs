//! Whose share something is taken from.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// A client's network address, as limits count it. A school is one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(Option<IpAddr>);

impl Address {
    /// A trusted proxy's connections, and everyone under `--no-rate-limit`.
    /// Only the limits in all apply to it.
    pub(crate) const EXEMPT: Self = Self(None);

    /// For what clients caused before a restart, or on another node. It all has one share.
    pub(crate) const UNKNOWN: Self = Self(Some(IpAddr::V4(Ipv4Addr::UNSPECIFIED)));

    pub(crate) fn is_exempt(self) -> bool {
        self == Self::EXEMPT
    }
}

impl From<IpAddr> for Address {
    /// One IPv6 subscriber has a whole /64 to choose addresses from.
    fn from(address: IpAddr) -> Self {
        Self(Some(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address @ IpAddr::V4(_) => address,
        }))
    }
}

#[cfg(test)]
impl Address {
    pub(crate) fn numbered(number: u8) -> Self {
        IpAddr::from([192, 0, 2, number]).into()
    }
}
