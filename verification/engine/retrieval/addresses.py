"""The rule for which addresses a page may be fetched from."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network

# Ranges that `ipaddress` calls global in some Python releases, though they can lead indoors.
_NOT_PUBLIC = tuple(
    ip_network(cidr)
    for cidr in (
        "192.0.0.0/24",  # protocol assignments
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # protocol assignments, Teredo among them
        "2002::/16",  # 6to4
        "3fff::/20",  # documentation
    )
)
_IPV6_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def parse_networks(cidrs: Iterable[str | Network]) -> tuple[Network, ...]:
    """Raises ValueError, naming the entry that is not a network."""
    return tuple(ip_network(str(cidr).strip(), strict=False) for cidr in cidrs)


def is_permitted(address: str, allowed: Iterable[Network] = ()) -> bool:
    """Whether a resolved address is on the public internet or in a network that was allowed."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and (ip.ipv4_mapped or ip in _NAT64):
        ip = ip_address(ip.packed[-4:])
    if any(ip in network for network in allowed):
        return True
    if ip.version == 6 and ip not in _IPV6_UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _NOT_PUBLIC)
