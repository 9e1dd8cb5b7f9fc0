"""What calls cost, in US dollars, and what they might cost before they are made."""

import json
import re
from dataclasses import asdict

from reasoner.models.config import Settings
from reasoner.models.messages import Request, Usage

BATCH_RATE = 0.5
"""The share of the usual price that OpenAI charges for a batched call."""

_TOKENS_PER_MESSAGE = 16


def price(usage: Usage, settings: Settings, price_list: str | None) -> float | None:
    """Return the cost by the settings' own prices, else by genai-prices; `None` if unknown."""
    if settings.input_price is not None and settings.output_price is not None:
        spent = usage.input_tokens * settings.input_price
        return (spent + usage.output_tokens * settings.output_price) / 1e6
    if price_list is None:
        return 0.0
    import genai_prices

    try:
        tokens = genai_prices.Usage(**asdict(usage))
        quote = genai_prices.calc_price(tokens, settings.name, provider_id=price_list)
    except (LookupError, ValueError):
        return None
    return float(quote.total_price)


def likely_input_tokens(request: Request) -> int:
    """Return a rough count of a prompt's tokens. Grids take far more of them than prose does."""
    text = "".join(message.text for message in request.messages)
    prose, pieces_of_numbers = re.subn(r"\d{1,3}|\s(?=\d)", "", text)
    return pieces_of_numbers + len(prose) // 4


def greatest_usage(request: Request, settings: Settings) -> Usage:
    """Return a usage that the call cannot exceed: no token is shorter than a byte."""
    schema = json.dumps(request.schema.model_json_schema()) if request.schema else ""
    sizes = (len(message.text.encode()) + _TOKENS_PER_MESSAGE for message in request.messages)
    return Usage(sum(sizes) + len(schema), settings.max_tokens)
