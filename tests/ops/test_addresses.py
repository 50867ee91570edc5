import ifaddr
import pytest

from heartbreaker.cli import banner
from heartbreaker.server import address


@pytest.fixture
def laptop(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "eth1": "10.1.2.3",
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_likeliest_address_comes_first(laptop):
    assert address.lan_addresses() == ["192.168.1.20", "10.1.2.3", "172.17.0.1"]


def test_lan_prints_that_address_with_its_code(laptop, capsys):
    banner.show_lan(address.reachable_at("0.0.0.0", 8000), asked=True)
    printed = capsys.readouterr().out
    assert "it is at http://192.168.1.20:8000" in printed
    assert "█" in printed


def test_without_lan_it_says_how_to_let_phones_in(laptop, capsys):
    banner.show_lan(address.reachable_at("127.0.0.1", 8000), asked=False)
    assert "Add --lan" in capsys.readouterr().out


def test_lan_with_no_network_says_so(monkeypatch, capsys):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    banner.show_lan(address.reachable_at("0.0.0.0", 8000), asked=True)
    assert "No local network" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Play.Example.org/", "https://play.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://[::1]:8443", "http://[::1]:8443"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(typed, origin):
    assert address.origin(typed) == origin


def test_a_start_says_when_the_address_has_changed(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("HEARTBREAKER_DATA", str(tmp_path))
    said = []
    for host, port in [("10.0.0.5", 80), ("10.0.0.5", 81), ("127.0.0.1", 80), ("10.0.0.9", 80)]:
        banner.warn_of_new_address(address.reachable_at(host, port))
        said.append(capsys.readouterr().out)
    assert said[:3] == ["", "", ""]
    assert "The address has changed: last time it was 10.0.0.5." in said[3]
