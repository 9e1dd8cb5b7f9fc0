"""A transformers model in this process, for machines that reach no provider."""

import atexit
import gc
import threading
from functools import cache
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from reasoner.models.cache import request_digest
from reasoner.models.config import Settings
from reasoner.models.errors import CallFailed, ModelUnavailable
from reasoner.models.messages import Reply, Request, Status, Usage

# One generation at a time: it uses every core, and the seed is global.
_busy = threading.Lock()
_exiting = threading.Event()


class LocalModel:
    """`hf:NAME`: a model on the Hugging Face Hub, or a folder that holds one."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def complete(self, request: Request, key: str) -> Reply:
        with _busy:
            tokenizer, model = _load(self.settings.name)
            prompt = _encode(tokenizer, request).to(model.device)
            size = prompt["input_ids"].shape[1]
            context = getattr(model.config, "max_position_embeddings", None) or float("inf")
            limit = min(self.settings.max_tokens, context - size)
            if limit <= 0:
                raise CallFailed(f"the prompt has {size} tokens; the model takes {context}", 400)
            torch.manual_seed(int(request_digest(request)[:8], 16))
            tokens = model.generate(**prompt, **self._options(request, limit))[0, size:].tolist()
        ends = model.generation_config.eos_token_id
        ended = tokens[-1] in (ends if isinstance(ends, list) else [ends])
        status = Status.OK if ended or len(tokens) < limit else Status.TRUNCATED
        # Special tokens stay, as some mark where the reasoning ends. The client removes them.
        text = tokenizer.decode(tokens[:-1] if ended else tokens)
        return Reply(text, status, usage=Usage(size, len(tokens)))

    def _options(self, request: Request, limit: float) -> dict[str, Any]:
        sampling = {"temperature": request.temperature} if request.temperature else {}
        return {
            "max_new_tokens": limit,
            "do_sample": request.temperature != 0,
            **sampling,
            **self.settings.extra,
        }


@cache
def _load(name: str) -> tuple[Any, Any]:
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        on_gpu = torch.cuda.is_available()
        # Most processors have no fast half precision.
        model = AutoModelForCausalLM.from_pretrained(name, dtype="auto" if on_gpu else "float32")
    except (OSError, ValueError) as error:
        raise ModelUnavailable(f"cannot load hf:{name}: {str(error).splitlines()[0]}") from None
    for module in model.modules():
        module.register_forward_pre_hook(_stop_if_exiting)
    return tokenizer, model.to("cuda" if on_gpu else "cpu")


def _encode(tokenizer: Any, request: Request) -> Any:
    if not tokenizer.chat_template:
        text = "\n\n".join(message.text for message in request.messages)
        return tokenizer(text, return_tensors="pt")
    chat = [{"role": message.role, "content": message.text} for message in request.messages]
    return tokenizer.apply_chat_template(
        chat, add_generation_prompt=True, return_dict=True, return_tensors="pt"
    )


def _stop_if_exiting(*_: object) -> None:
    if _exiting.is_set():
        raise CallFailed("the process is ending", 400)


@atexit.register
def _leave_torch() -> None:
    """Get any generating thread out of torch, which aborts the process if Python ends under it."""
    _exiting.set()
    _busy.acquire(timeout=1)
    gc.freeze()  # or the last collections walk all of torch, and Ctrl-C takes seconds
