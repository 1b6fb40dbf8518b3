import pytest
from django.test import Client


@pytest.fixture
def teacher(member):
    """A browser signed in as staff who is not a superuser."""
    client = Client()
    client.player = member("teacher", is_staff=True)
    client.force_login(client.player.user)
    return client


@pytest.fixture
def act(teacher):
    def post(action, by=teacher, **fields):
        return by.post("/api/dashboard/actions/", {"action": action, **fields}, "application/json")

    return post
