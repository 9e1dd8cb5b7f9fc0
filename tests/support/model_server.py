"""A loopback server that answers the real SDKs in each provider's own format.

with ModelServer(lambda seen: "a reply") as server:
    Models.open("openai:any", base_url=server.url)
"""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT_TOKENS, OUTPUT_TOKENS, CACHED_TOKENS = 1000, 200, 400
SIGNATURE = "c2lnbmVk"


@dataclass(frozen=True)
class Seen:
    """A request for a completion."""

    path: str
    headers: dict
    body: dict

    @property
    def key(self):
        names = ("x-api-key", "x-goog-api-key", "api-key", "authorization")
        sent = next((self.headers[name] for name in names if name in self.headers), "")
        return sent.removeprefix("Bearer ")

    @property
    def text(self):
        """The whole conversation, for a script to look through."""
        turns = self.body.get("messages") or self.body.get("input") or self.body["contents"]
        parts = (turn.get("content") or turn["parts"] for turn in turns)
        return "\n".join(part if isinstance(part, str) else part[0]["text"] for part in parts)


@dataclass(frozen=True)
class Say:
    """A completion that ends as `ok`, `truncated` or `refused`."""

    text: str
    ending: str = "ok"
    model: str | None = None
    """The model that the server says has answered."""
    calls: tuple[tuple[str, dict], ...] = ()
    """The name and the arguments of each tool that it calls."""


@dataclass(frozen=True)
class Raw:
    """Any HTTP response. An iterator is sent piece by piece, and any other non-string as JSON."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def error(status, message, **headers):
    body = {"error": {"code": status, "message": message}}
    return Raw(status, body, {name.replace("_", "-"): value for name, value in headers.items()})


def events(*payloads):
    """A stream of server-sent events."""
    lines = (
        f"event: {one.get('type')}\n" * ("type" in one) + f"data: {json.dumps(one)}\n\n"
        for one in payloads
    )
    return Raw(200, "".join(lines), {"content-type": "text/event-stream"})


def in_turn(*answers):
    """A script that gives these answers in order, and then repeats the last."""
    remaining = iter(answers)
    return lambda seen: next(remaining, answers[-1])


class ModelServer:
    """`seen` lists the completions asked for. Batches run when `finish_batches` is called."""

    def __init__(self, script):
        self.script = script
        self.seen: list[Seen] = []
        self.files: dict[str, str] = {}
        self.batches: dict[str, dict] = {}
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def complete(self, seen):
        self.seen.append(seen)
        answer = self.script(seen)
        if isinstance(answer, Raw):
            return answer
        say = Say(answer) if isinstance(answer, str) else answer
        whole, streamed = next(ways for mark, ways in _DIALECTS.items() if mark in seen.path)
        body = whole(say) | {"modelVersion" if whole is _gemini else "model": say.model}
        return events(*streamed(body)) if seen.body.get("stream") else Raw(200, body)

    def finish_batches(self, only=None):
        """Run each waiting batch; with `only`, let it expire after that many requests."""
        for batch in self.batches.values():
            if batch["status"] == "in_progress":
                lines = [
                    json.loads(line) for line in self.files[batch["input_file_id"]].split("\n")
                ]
                results = [self._result(line) for line in lines[:only]] + [
                    {"custom_id": line["custom_id"], "error": {"code": "batch_expired"}}
                    for line in lines[len(lines[:only]) :]
                ]
                batch["output_file_id"] = self._keep("\n".join(map(json.dumps, results[::-1])))
                batch["status"] = "completed" if only is None else "expired"

    def respond(self, method, path, headers, body):
        parts = path.partition("?")[0].split("/")[2:]
        match method, parts:
            case "POST", ["files"]:
                lines = re.findall(r'^\{"custom_id".*\}', body, re.MULTILINE)
                return Raw(200, {"id": self._keep("\n".join(lines))})
            case "GET", ["files", name, *_] if name not in self.files:
                return error(404, "No such file")
            case "GET", ["files", name, "content"]:
                return Raw(200, self.files[name])
            case "GET", ["files", name]:
                return Raw(200, {"id": name})
            case "POST", ["batches"]:
                name = f"batch_{len(self.batches)}"
                self.batches[name] = {**json.loads(body), "id": name, "status": "in_progress"}
                return Raw(200, self.batches[name])
            case "GET", ["batches"]:
                return Raw(200, {"data": list(self.batches.values()), "has_more": False})
            case "GET", ["batches", name]:
                return Raw(200, self.batches[name])
        return self.complete(Seen(path, headers, json.loads(body)))

    def _keep(self, text):
        self.files[name := f"file_{len(self.files)}"] = text
        return name

    def _result(self, line):
        answer = self.complete(Seen(line["url"], {}, line["body"]))
        response = {"status_code": answer.status, "body": answer.body}
        return {"custom_id": line["custom_id"], "response": response}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.owner.respond(self.command, self.path, headers, body)
        pieces = answer.body
        if not isinstance(pieces, Iterator):
            pieces = [pieces if isinstance(pieces, str) else json.dumps(pieces)]
        sent = {"content-type": "application/json", **answer.headers}
        with suppress(ConnectionError):  # some tests kill the client
            self.send_response(answer.status)
            for name, value in sent.items():
                self.send_header(name, str(value))
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


def _numbered(say):
    return [(f"id{number}", *call) for number, call in enumerate(say.calls)]


def _chat(say):
    message = {"role": "assistant", "content": say.text}
    if say.ending == "refused":
        message = {"role": "assistant", "content": None, "refusal": say.text}
    ending = "length" if say.ending == "truncated" else "stop"
    if say.calls:
        ending, message["tool_calls"] = (
            "tool_calls",
            [
                {
                    "id": id,
                    "type": "function",
                    "function": {"name": name, "arguments": json.dumps(given)},
                }
                for id, name, given in _numbered(say)
            ],
        )
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "prompt_tokens_details": {"cached_tokens": CACHED_TOKENS},
        },
    }


def _responses(say):
    part = {"type": "output_text", "text": say.text}
    if say.ending == "refused":
        part = {"type": "refusal", "refusal": say.text}
    cut = say.ending == "truncated"
    reasoning = {"type": "reasoning", "id": "rs", "summary": [], "encrypted_content": SIGNATURE}
    calls = (
        {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(given)}
        for id, name, given in _numbered(say)
    )
    return {
        "status": "incomplete" if cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut else None,
        "output": [reasoning, {"type": "message", "role": "assistant", "content": [part]}, *calls],
        "usage": {
            "input_tokens": INPUT_TOKENS,
            "output_tokens": OUTPUT_TOKENS,
            "input_tokens_details": {"cached_tokens": CACHED_TOKENS},
        },
    }


def _anthropic(say):
    blocks = [{"type": "thinking", "thinking": "Hmm.", "signature": SIGNATURE}]
    blocks += [{"type": "text", "text": say.text}] if say.text else []
    blocks += [
        {"type": "tool_use", "id": id, "name": name, "input": given}
        for id, name, given in _numbered(say)
    ]
    endings = {"ok": "end_turn", "truncated": "max_tokens", "refused": "refusal"}
    return {
        "type": "message",
        "role": "assistant",
        "content": blocks,
        "stop_reason": "tool_use" if say.calls else endings[say.ending],
        "usage": {
            "input_tokens": INPUT_TOKENS - CACHED_TOKENS,
            "cache_read_input_tokens": CACHED_TOKENS,
            "output_tokens": OUTPUT_TOKENS,
        },
    }


def _gemini(say):
    usage = {
        "promptTokenCount": INPUT_TOKENS,
        "cachedContentTokenCount": CACHED_TOKENS,
        "candidatesTokenCount": OUTPUT_TOKENS - 50,
        "thoughtsTokenCount": 50,
    }
    if say.ending == "refused":
        return {"promptFeedback": {"blockReason": "SAFETY"}, "usageMetadata": usage}
    content = {"role": "model", "parts": [{"text": "Hmm.", "thought": True}, {"text": say.text}]}
    content["parts"] += [
        {"functionCall": {"id": id, "name": name, "args": given}, "thoughtSignature": SIGNATURE}
        for id, name, given in _numbered(say)
    ]
    ending = "MAX_TOKENS" if say.ending == "truncated" else "STOP"
    return {"candidates": [{"content": content, "finishReason": ending}], "usageMetadata": usage}


def _chat_stream(body):
    [choice] = body["choices"]
    for field_name in ("content", "refusal"):
        for piece in _halves(choice["message"].get(field_name) or ""):
            yield {"model": body["model"], "choices": [{"index": 0, "delta": {field_name: piece}}]}
    for index, call in enumerate(choice["message"].get("tool_calls", ())):
        first, second = _halves(call["function"]["arguments"])
        opening = call | {"function": call["function"] | {"arguments": first}}
        for piece in (opening, {"function": {"arguments": second}}):
            yield {"choices": [{"index": 0, "delta": {"tool_calls": [piece | {"index": index}]}}]}
    yield {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield {"choices": [], "usage": body["usage"]}


def _responses_stream(body):
    yield {"type": "response.created", "response": {"status": "in_progress", "output": []}}
    yield {"type": f"response.{body['status']}", "response": body}


def _anthropic_stream(body):
    opening = {"content": [], "stop_reason": None, "usage": body["usage"] | {"output_tokens": 1}}
    yield {"type": "message_start", "message": body | opening}
    for index, block in enumerate(body["content"]):
        texts = [name for name in ("text", "thinking", "signature") if name in block]
        empty = dict.fromkeys(texts, "") or {"input": {}}
        yield {"type": "content_block_start", "index": index, "content_block": block | empty}
        deltas = [
            {"type": f"{name}_delta", name: piece}
            for name in texts
            for piece in _halves(block[name])
        ] or [
            {"type": "input_json_delta", "partial_json": piece}
            for piece in _halves(json.dumps(block["input"]))
        ]
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending, usage = {"stop_reason": body["stop_reason"]}, {"output_tokens": OUTPUT_TOKENS}
    yield {"type": "message_delta", "delta": ending, "usage": usage}
    yield {"type": "message_stop"}


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


_DIALECTS = {
    "/chat/completions": (_chat, _chat_stream),
    "/responses": (_responses, _responses_stream),
    "/messages": (_anthropic, _anthropic_stream),
    ":generateContent": (_gemini, None),
}
