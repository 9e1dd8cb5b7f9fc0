"""No test here may see the user's own keys, addresses or arcmine.toml, or wait out a backoff."""

import os

import pytest

from reasoner.models import failures

PREFIXES = ("OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE", "AZURE", "XAI", "GROQ", "TOGETHER")


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(PREFIXES):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(failures, "FIRST_PAUSE", 0.001)
