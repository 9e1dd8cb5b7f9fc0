"""OpenAI's models on Azure, where NAME is the name of a deployment."""

import os
from functools import lru_cache

import openai

from reasoner.models.providers.openai_chat import ChatCompletions
from reasoner.models.providers.openai_client import client_options

API_VERSION = "2025-04-01-preview"


class Azure(ChatCompletions):
    """`azure:NAME`."""

    def client(self, key: str) -> openai.OpenAI:
        version = self.settings.api_version or os.environ.get("OPENAI_API_VERSION") or API_VERSION
        return _client(self.settings.base_url, version, key, self.settings.timeout)


@lru_cache(maxsize=64)
def _client(endpoint: str, version: str, key: str, timeout: float) -> openai.OpenAI:
    return openai.AzureOpenAI(
        azure_endpoint=endpoint, api_version=version, api_key=key, **client_options(timeout)
    )
