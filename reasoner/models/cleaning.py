"""Removing the reasoning blocks and chat-template tokens that servers leave around an answer."""

import re
from dataclasses import replace

from reasoner.models.messages import Reply, Status

_THINKING = r"(?:seed:)?(?:think|thinking|thought|reasoning)"
_THINKING_MARK = re.compile(
    rf"(?P<start><{_THINKING}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel>thought"
    r"|<\|channel\|>analysis)"
    rf"|</{_THINKING}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<channel\|>"
    # gpt-oss opens its answer so, with its special tokens decoded or skipped.
    r"|<\|channel\|>final(?: ?<\|constrain\|>\w+)?|assistantfinal",
    re.IGNORECASE,
)
_START_OF_TURN = re.compile(
    r"(?:<\|im_start\|>|<\|start\|>|<\|start_header_id\|>|<start_of_turn>|<\|turn>)"
    r"(?:assistant|model)"
)
_BAR = "[|\N{FULLWIDTH VERTICAL LINE}]"
_END_OF_TURN = re.compile(
    rf"<{_BAR}(?:im_end|eo[tm]_id|eot|end|return|endoftext|end_of_text|end▁of▁sentence|user){_BAR}>"
    r"|</s>|<eos>|<end_of_turn>|<turn\|>|\[\|endofturn\|\]"
)
_OTHER_TOKEN = re.compile(rf"<{_BAR}[\w▁]+{_BAR}>|<(?:s|bos|pad)>")
_WRAPPER = re.compile(r"<(answer|response|final_answer)>((?:(?!</\1>).)*)</\1>", re.DOTALL)


def cleaned(reply: Reply) -> Reply:
    """Return the reply with its answer alone for text. Without an answer it is not `ok`."""
    if not reply.ok:
        return reply
    text, still_thinking = _without_thinking(reply.text)
    # A server that misses the end of the turn lets the model invent the next ones.
    turns = _END_OF_TURN.split(_START_OF_TURN.sub("", text))
    answer = next((bare for turn in turns if (bare := _OTHER_TOKEN.sub("", turn)).strip()), "")
    if wrapped := _WRAPPER.fullmatch(answer.strip()):
        answer = wrapped[2]
    if answer.strip() or reply.calls:
        return reply if answer == reply.text else replace(reply, text=answer.strip("\r\n"))
    if still_thinking:
        return replace(reply, status=Status.TRUNCATED, detail="its reasoning never ends")
    return replace(reply, status=Status.EMPTY)


def _without_thinking(text: str) -> tuple[str, bool]:
    """Return the text outside reasoning blocks, and whether the last block was left open."""
    kept, position, inside = [], 0, False
    for mark in _THINKING_MARK.finditer(text):
        if mark["start"] and not inside:
            kept.append(text[position : mark.start()])
        elif not inside:  # An end without a start: the chat template opened the block.
            kept.clear()
        position, inside = mark.end(), bool(mark["start"])
    return "".join(kept) + ("" if inside else text[position:]), inside
