"""What `serve` refuses before it is public."""

import socket

import pytest

from fracas.web import server


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--public-url", "http://table.example"], "must begin with https"),
        (["--public-url", ""], "must be a whole web address"),
        (["--public-gm"], "needs a --public-url"),
    ],
)
def test_a_slip_starts_nothing(flags, why, run, home):
    code, out, err = run("serve", "example:first-blood", "--no-browser", "--port", "0", *flags)
    assert (code, out, why in err, home.exists()) == (2, "", True, False)


def test_it_takes_no_other_port_than_the_one_that_the_proxy_points_at(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", port := taken.getsockname()[1])
        code, _, err = run("serve", "--no-browser", "--public-url", "https://table.example")
    assert code and f"Cannot listen on port {port}" in err
