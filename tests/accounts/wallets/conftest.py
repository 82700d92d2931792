from datetime import UTC, datetime

import pytest
from django.utils import timezone


@pytest.fixture
def set_clock(monkeypatch):
    """`set_clock("2027-03-01 23:59:59")` stops the clock at that time in the site's zone."""

    def stop_at(text):
        moment = timezone.make_aware(datetime.fromisoformat(text))
        monkeypatch.setattr(timezone, "now", lambda: moment.astimezone(UTC))

    return stop_at
