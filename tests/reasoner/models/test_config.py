from pathlib import Path

import pytest

from reasoner.models import ConfigError, Models, Role
from reasoner.models.config import settings_by_role
from tests.support.models import question

FILE = """
[default]
model = "openai:local"
base_url = "http://127.0.0.1:8000/v1"
key_env = "LOCAL_KEY"
max_tokens = 500

[detection]
model = "azure:o4-mini"
fallback = ["groq:a", { model = "together:b", max_tokens = 9 }]

[selector]
temperature = 0.2
"""


def read(text, model=None, **overrides):
    Path("arcmine.toml").write_text(text)
    return settings_by_role(model, "arcmine.toml", overrides)


def test_each_role_has_its_own_model_settings_and_fallbacks():
    roles = read(FILE)
    chain = [(one.model, one.max_tokens) for one in roles[Role.DETECTION]]
    assert chain == [("azure:o4-mini", 500), ("groq:a", 500), ("together:b", 9)]
    [selector] = roles[Role.SELECTOR]
    assert (selector.model, selector.key_env, selector.temperature) == (
        "openai:local",
        "LOCAL_KEY",
        0.2,
    )


def test_an_address_and_a_key_do_not_follow_a_change_of_model():
    roles = read(FILE, "xai:grok-4")
    assert roles[Role.SOLVER][0].model == "xai:grok-4"
    assert roles[Role.DETECTION][0].model == "azure:o4-mini"
    assert {(one.base_url, one.key_env) for chain in roles.values() for one in chain} == {
        (None, None)
    }


def test_only_roles_that_were_given_a_model_have_one():
    assert not Models.open(None).has(Role.SOLVER)
    Path("arcmine.toml").write_text('[commentary]\nmodel = "folder:post"')
    models = Models.open(None)
    assert [role for role in Role if models.has(role)] == [Role.COMMENTARY]
    with pytest.raises(ConfigError, match="no model for solver"):
        models.ask(question())


@pytest.mark.parametrize(
    ("text", "model", "message"),
    [
        ("", "gpt-5", "should be PROVIDER:NAME"),
        ("", "openai:", "should be PROVIDER:NAME"),
        ("", "opnai:gpt-5", "unknown provider 'opnai': choose from anthropic, azure"),
        ("", "azure:mine", "set AZURE_OPENAI_ENDPOINT"),
        ("[solvr]", None, "'solvr' is not one of the tables"),
        ("[default", None, "cannot read arcmine.toml"),
        ("[default]\nmax_tokens = 0", "hf:a", "'max_tokens': Input should be greater than 0"),
        ('[default]\napi_key = "sk-secret"', "hf:a", r"\[default] has no setting 'api_key'$"),
        ('[solver]\nModel = "hf:a"', None, r"arcmine.toml: \[solver] has no setting 'Model'"),
    ],
)
def test_a_mistake_is_named_in_one_line(text, model, message):
    Path("arcmine.toml").write_text(text)
    with pytest.raises(ConfigError, match=message):
        Models.open(model)


def test_a_named_file_must_exist():
    with pytest.raises(ConfigError, match="cannot read absent"):
        Models.open("hf:a", Path("absent.toml"))


def test_the_config_file_may_be_named_by_a_string():
    Path("other.toml").write_text('[solver]\nmodel = "folder:post"')
    assert Models.open(None, "other.toml").name(Role.SOLVER) == "folder:post"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_as_windows_saves_it(encoding):
    clean = read(FILE)
    Path("arcmine.toml").write_text(f"# Modèles{FILE}", encoding, newline="\r\n")
    assert settings_by_role(None, "arcmine.toml", {}) == clean
