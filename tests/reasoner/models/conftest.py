"""No test here waits out a backoff, or writes its arcmine.toml into the checkout."""

import pytest

from reasoner.models import failures


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(failures, "FIRST_PAUSE", 0.001)
