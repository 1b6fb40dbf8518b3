from contextlib import suppress

import pytest
from django.conf import settings
from django.db import transaction

from config.sqlite.base import _writing

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(settings.INAROW_SCALED, reason="PostgreSQL has many writers."),
]


def test_other_writers_do_not_wait_for_what_runs_after_a_commit():
    held = []
    with transaction.atomic():
        held.append(_writing.locked())
        transaction.on_commit(lambda: held.append(_writing.locked()))
    assert held == [True, False]


def test_a_rollback_makes_way_for_other_writers():
    with suppress(LookupError), transaction.atomic():
        raise LookupError
    assert not _writing.locked()
