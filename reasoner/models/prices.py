"""What calls cost, in US dollars, and what they might cost before they are made."""

import json
from dataclasses import asdict
from functools import cache

from reasoner.models.config import Settings
from reasoner.models.features import reasons_past_limit
from reasoner.models.messages import Request, Usage
from reasoner.models.tools import in_text
from reasoner.prompts import likely_tokens

BATCH_RATE = 0.5
"""The share of the usual price that OpenAI charges for a batched call."""

_TOKENS_PER_MESSAGE = 16
_TOKENS_PER_TOOL = 600
"""Room for the instructions that a provider adds when it is given tools."""
_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
_LARGEST_CONTEXT = 2_000_000


def price(
    usage: Usage, settings: Settings, price_list: str | None, served_by: str = ""
) -> float | None:
    """Return the cost by the settings' own prices, else by genai-prices; `None` if unknown.

    The model that the reply was `served_by` sets the price, if it has one.
    """
    if settings.input_price is not None and settings.output_price is not None:
        spent = usage.input_tokens * settings.input_price
        return (spent + usage.output_tokens * settings.output_price) / 1e6
    if price_list is None:
        return 0.0
    import genai_prices

    for name in filter(None, (served_by, settings.name)):
        try:
            tokens = genai_prices.Usage(**asdict(usage))
            return float(genai_prices.calc_price(tokens, name, provider_id=price_list).total_price)
        except (LookupError, ValueError):
            continue
    return None


def likely_input_tokens(request: Request) -> int:
    """Return a rough count of a prompt's tokens."""
    return likely_tokens("".join(message.text for message in in_text(request).messages))


def greatest_input(request: Request) -> int:
    """Return a count of tokens that the prompt cannot exceed: no token is shorter than a byte."""
    schema = json.dumps(request.schema.model_json_schema()) if request.schema else ""
    texts = [message.text for message in in_text(request).messages]
    texts += [message.native.json for message in request.messages if message.native]
    sizes = (len(text.encode()) + _TOKENS_PER_MESSAGE for text in texts)
    return sum(sizes) + len(schema) + _TOKENS_PER_TOOL * len(request.tools)


def greatest_output(settings: Settings, served_by: str = "") -> int:
    """Return the most output tokens that one call can be billed for."""
    extra = {name: value for name, value in settings.extra.items() if isinstance(value, int)}
    limit = max(settings.max_tokens, *(extra.get(name, 0) for name in _LIMIT_FIELDS))
    if reasons_past_limit(settings):
        limit = _grok_context(served_by or settings.name)
    return limit * extra.get("n", 1)


@cache
def _grok_context(name: str) -> int:
    import genai_prices

    try:
        quote = genai_prices.calc_price(
            genai_prices.Usage(), name.rpartition("/")[2], provider_id="x-ai"
        )
    except LookupError:
        return _LARGEST_CONTEXT
    return quote.model.context_window or _LARGEST_CONTEXT
