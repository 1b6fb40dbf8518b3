from types import SimpleNamespace

import pytest


@pytest.fixture
def pair(visitor):
    """Two guests at the start of a game of Connect Four, in seat order."""
    clients = [visitor(), visitor()]
    code = clients[0].create_room()
    clients[1].join(code)
    return SimpleNamespace(code=code, clients=clients, sockets=[c.enter(code) for c in clients])
