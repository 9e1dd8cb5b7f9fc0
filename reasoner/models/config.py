"""Model settings for each role, from `--model` and a TOML file."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from reasoner.files import open_text
from reasoner.models.errors import ConfigError
from reasoner.models.messages import Role

# An address, a key or a price belongs to one model, and must not follow a change of model.
_PORTABLE = ("max_tokens", "temperature", "timeout", "retries", "concurrency")

_Table = Mapping[str, Any]


class Settings(BaseModel):
    """One model and how to call it. A table of `arcmine.toml` holds these fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    model: str
    """`PROVIDER:NAME`."""
    base_url: str | None = Field(None, pattern=r"^https?://.+")
    """The server, if not the provider's own."""
    key_env: str | None = Field(None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The variable that holds the key. Keys themselves never go in a file."""
    api: Literal["responses", "chat"] | None = None
    """For `openai:`, `responses` or `chat`. By default the address decides."""
    api_version: str | None = None
    """For `azure:`. By default `OPENAI_API_VERSION`, or else `2025-04-01-preview`."""
    max_tokens: int = Field(16_000, gt=0)
    """The longest reply, thinking included. The default is 64,000 for GPT-5, Claude 4.5, Gemini
    2.5, Grok 4, their successors and OpenAI's o series, which are known by name."""
    temperature: float | None = Field(None, ge=0)
    """Replaces the stages' own: 0 for a best guess, 0.8 for samples. Anthropic takes none, and
    Gemini 3 and later keep their own unless this is set."""
    effort: str | None = None
    """The provider's word for how hard to think, such as `high`. A model that takes only a thinking
    budget gets from 1,024 tokens (`minimal`) to 24,576 (`high`)."""
    tool_calling: bool = True
    """Off, tools are offered in plain text. That helps with a server that garbles them."""
    extra: dict[str, Any] = {}
    """Added to each request's body; for `hf:`, the arguments of `generate`."""
    timeout: float = Field(3600, gt=0)
    """Seconds for one attempt over HTTP, however many keep-alive bytes arrive."""
    retries: int = Field(4, ge=0)
    """Further attempts after a timeout, a lost connection, or HTTP 408, 409, 429 or 5xx."""
    concurrency: int = Field(8, gt=0)
    """Calls in flight. Roles with equal settings share the bound."""
    input_price: float | None = Field(None, ge=0)
    """US dollars per million tokens, by default from genai-prices. Give both prices or neither."""
    output_price: float | None = Field(None, ge=0)

    @field_validator("model")
    @classmethod
    def _names_its_provider(cls, model: str) -> str:
        if not all(model.partition(":")):
            raise ValueError(f"{model!r} should be PROVIDER:NAME, such as openai:gpt-6.2-sol")
        return model

    @field_validator("base_url")
    @classmethod
    def _is_a_url(cls, url: str | None) -> str | None:
        urlsplit(url or "")
        return url

    @property
    def provider(self) -> str:
        """The part of `model` before the first colon."""
        return self.model.partition(":")[0]

    @property
    def name(self) -> str:
        """The provider's name for the model."""
        return self.model.partition(":")[2]

    @property
    def host(self) -> str:
        """The server's name in `base_url`, if there is one."""
        return urlsplit(self.base_url or "").hostname or ""


def settings_by_role(
    model: str | None, config: str | PathLike[str] | None, overrides: _Table
) -> dict[Role, tuple[Settings, ...]]:
    """Return, for each role that has a model, that model and then its fallbacks.

    `model` and `overrides` amend the file's `[default]` table, and a role's table amends that.
    """
    tables = _read(config)
    options = {"model": model, **overrides}
    given = {name: value for name, value in options.items() if value is not None}
    default = _amended(tables.get("default", {}), given)
    merged = {role: _amended(default, tables.get(role, {})) for role in Role}
    return {role: _chain(table) for role, table in merged.items() if "model" in table}


def _read(config: str | PathLike[str] | None) -> Mapping[str, _Table]:
    if not config:
        return {}
    path = Path(config).expanduser()
    try:
        with open_text(path) as file:
            tables = tomllib.loads(file.read())
    except (OSError, ValueError) as error:
        raise ConfigError(f"cannot read {path}: {error}") from None
    known = ("default", *Role)
    for name, table in tables.items():
        if name not in known or not isinstance(table, dict):
            raise ConfigError(f"{path}: {name!r} is not one of the tables {', '.join(known)}")
        # Checked here, since a table whose `model` is misspelled would never be validated.
        if unknown := sorted(table.keys() - {*Settings.model_fields, "fallback"}):
            raise ConfigError(f"{path}: [{name}] has no setting {unknown[0]!r}")
    return tables


def _amended(base: _Table, changes: _Table) -> _Table:
    if "model" in base and changes.get("model", base["model"]) != base["model"]:
        base = _portable(base)
    return {**base, **changes}


def _portable(table: _Table) -> _Table:
    return {name: table[name] for name in _PORTABLE if name in table}


def _chain(table: _Table) -> tuple[Settings, ...]:
    first = {name: value for name, value in table.items() if name != "fallback"}
    listed = table.get("fallback", [])
    fallbacks = [
        {**_portable(first), **(entry if isinstance(entry, dict) else {"model": entry})}
        for entry in (listed if isinstance(listed, list) else [listed])
    ]
    return tuple(map(_validated, [first, *fallbacks]))


def _validated(table: _Table) -> Settings:
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        # The value stays out of the message: it may be a key, put in the file by mistake.
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise ConfigError(f"model setting {fault['loc'][0]!r}: {reason}") from None
