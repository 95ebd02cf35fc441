//! The addresses at which other devices on the network reach this machine.

use std::net::{IpAddr, SocketAddr};

/// For a server bound to `listen`. They are read from the interfaces, with no packet sent.
pub(crate) fn urls(listen: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up() || interface.is_p2p());
    reachable(listen, up.map(if_addrs::Interface::ip))
}

fn reachable(listen: SocketAddr, addresses: impl Iterator<Item = IpAddr>) -> Vec<String> {
    // Only IPv4: nobody reads an IPv6 address out to a friend.
    let mut addresses: Vec<_> = addresses
        .filter_map(|ip| match ip {
            IpAddr::V4(ip) if listen.ip().is_unspecified() => Some(ip),
            _ => None,
        })
        .filter(|ip| !ip.is_loopback() && !ip.is_link_local())
        .collect();
    // Home networks come first, and 172.x, which is mostly containers' bridges, comes last.
    addresses.sort_by_key(|ip| (ip.octets()[0] == 172, ip.octets()[0] != 192));
    let url = |ip| format!("http://{ip}:{}", listen.port());
    addresses.iter().map(url).collect()
}

#[cfg(test)]
mod tests {
    use super::reachable;

    fn urls(listen: &str) -> Vec<String> {
        let interfaces = [
            "127.0.0.1",
            "172.17.0.1",
            "169.254.0.9",
            "fe80::1",
            "192.0.2.7",
        ];
        let addresses = interfaces.iter().map(|ip| ip.parse().unwrap());
        reachable(listen.parse().unwrap(), addresses)
    }

    #[test]
    fn the_likeliest_address_comes_first() {
        assert_eq!(
            urls("0.0.0.0:80"),
            ["http://192.0.2.7:80", "http://172.17.0.1:80"]
        );
    }

    #[test]
    fn a_server_on_one_address_has_no_others() {
        assert!(urls("127.0.0.1:80").is_empty());
    }
}
