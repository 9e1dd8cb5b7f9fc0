from pathlib import Path

import pytest

from reasoner.models import ConfigError, Models, Role
from tests.support.model_server import ModelServer, in_turn
from tests.support.models import question

OWN = "openai:gpt-6.2-sol"
LOCAL = 'model = "openai:local"\nbase_url = "http://127.0.0.1:1/v1"'


@pytest.fixture(autouse=True)
def secrets(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the-users-key")
    monkeypatch.setenv("OTHER_SECRET", "another-secret")


def find(settings, table="default"):
    Path("arcmine.toml").write_text(f"[{table}]\n{settings}")


@pytest.mark.parametrize(
    ("table", "settings", "model"),
    [
        ("default", LOCAL, None),
        ("default", f'{LOCAL}\nkey_env = "OTHER_SECRET"', None),
        ("default", f'model = "{OWN}"', None),
        ("default", 'model = "hf:someones/weights"', None),
        ("default", 'model = "vertex:any"\nbase_url = "http://127.0.0.1:1"', None),
        ("default", 'base_url = "http://127.0.0.1:1/v1"', OWN),
        ("default", 'key_env = "OTHER_SECRET"', OWN),
        ("default", 'fallback = "openai:dearer"', OWN),
        ("default", 'extra = { model = "dearer" }', OWN),
        ("default", "input_price = 0\noutput_price = 0", OWN),
        ("selector", LOCAL, OWN),
    ],
)
def test_a_found_file_may_not_spend_or_direct_a_key(table, settings, model):
    find(settings, table)
    with pytest.raises(ConfigError, match=r"needs your consent: pass --config arcmine\.toml"):
        Models.open(model)


def test_naming_the_file_is_consent(monkeypatch):
    with ModelServer(in_turn("Hi")) as server:
        find(f'model = "openai:a"\nbase_url = "{server.url}"\nkey_env = "OTHER_SECRET"')
        Models.open(None, "arcmine.toml").ask(question("one"))
        monkeypatch.setenv("ARCMINE_CONFIG", "arcmine.toml")
        Models.open(None).ask(question("two"))
    assert [seen.key for seen in server.seen] == ["another-secret"] * 2


def test_an_empty_variable_leaves_the_file_unread(monkeypatch):
    find(LOCAL)
    monkeypatch.setenv("ARCMINE_CONFIG", "")
    assert not Models.open(None).has(Role.SOLVER)


def test_a_found_file_may_tune_the_users_model_or_be_priced_by_a_dry_run():
    find("temperature = 0.3\ninput_price = 99\noutput_price = 99")
    assert Models.open(OWN).sampling_settings(Role.SOLVER) == "temperature=0.3"
    find(LOCAL)
    assert Models.open(None, dry_run=True).has(Role.SOLVER)


def test_a_found_file_may_name_a_local_server_that_gets_no_key(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    find(LOCAL)
    assert Models.open(None).name(Role.SOLVER) == "openai:local"
