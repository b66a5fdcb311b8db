import pytest

from games.selectors.tables.invite_links import likeliest_on_wifi, site_address

EVERYWHERE, ONE_ADDRESS = ("0.0.0.0", 8000), ("192.168.1.9", 8000)


@pytest.mark.parametrize(
    ("listens_on", "host", "origin", "reach"),
    [
        (None, "127.0.0.1:8000", "http://127.0.0.1:8000", "machine"),
        (None, "[::1]:8000", "http://[::1]:8000", "machine"),
        (None, "poker.localhost", "http://poker.localhost", "machine"),
        (ONE_ADDRESS, "localhost:8000", "http://192.168.1.9:8000", "network"),
        (("fd00::9", 80), "localhost", "http://[fd00::9]:80", "network"),
        (EVERYWHERE, "localhost:8000", "http://10.0.0.5:8000", "network"),
        (EVERYWHERE, "0.0.0.0:8000", "http://10.0.0.5:8000", "network"),
        (EVERYWHERE, "den.local:8000", "http://den.local:8000", "network"),
    ],
)
def test_a_link_uses_an_address_that_a_phone_can_reach(
    settings, monkeypatch, listens_on, host, origin, reach
):
    monkeypatch.setattr(
        "games.selectors.tables.invite_links._address_on_network", lambda: "10.0.0.5"
    )
    settings.LISTENS_ON = listens_on
    assert (site_address(host).origin, site_address(host).reach) == (origin, reach)


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, None),
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.1.9"}, "192.168.1.9"),
        ({"eth1": "10.8.0.2", "en0": "192.168.1.9"}, "192.168.1.9"),
        ({"tun0": "10.8.0.2"}, "10.8.0.2"),
    ],
)
def test_of_a_machines_addresses_the_home_networks_is_chosen(adapters, chosen):
    assert likeliest_on_wifi(list(adapters.items())) == chosen


@pytest.mark.parametrize("host", ["", "[", "[no:address]", "x" * 3000 + ".localhost"], ids=len)
def test_a_host_that_is_no_address_still_gives_a_link(host):
    assert site_address(host).origin == "http://localhost"
