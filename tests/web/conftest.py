import pytest

import surecell
from support.browser import shared_browser
from support.table import Player


@pytest.fixture(scope="session")
def address():
    with surecell.serve_page() as server:
        yield server.address


@pytest.fixture
def player(address):
    """At the one browser and the one server that these tests share."""
    player = Player(shared_browser(), address)
    yield player
    player.leave()
