"""A real process, stopped from outside while it has calls in flight."""

import signal
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest

from tests.support.model_server import ModelServer

CLIENT = """
import signal, sys
from reasoner.models import Models
from tests.support.models import question
signal.signal(signal.SIGINT, signal.default_int_handler)
with Models.open("openai:any", base_url=sys.argv[1], concurrency=3) as models:
    print(*(reply.text for reply in models.ask_all(question(str(n)) for n in range(10))))
"""


@pytest.mark.parametrize(
    "ending", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.slow)]
)
def test_a_stopped_run_loses_only_its_calls_in_flight(ending):
    stalled, released = threading.Semaphore(0), threading.Event()

    def script(seen):
        if int(seen.text) >= 4 and not released.is_set():
            stalled.release()
            released.wait(300)
        return seen.text

    with ModelServer(script) as server:
        command = [sys.executable, "-c", CLIENT, server.url]
        options = {"cwd": Path(__file__).parents[3], "text": True, "stderr": subprocess.DEVNULL}
        client = subprocess.Popen(command, **options)
        try:
            assert all(stalled.acquire(timeout=120) for _ in range(3))
            client.send_signal(ending)
            assert client.wait(60) == -ending  # while the server still holds its three calls
        finally:
            client.kill()
            released.set()
        assert subprocess.check_output(command, **options) == "0 1 2 3 4 5 6 7 8 9\n"
    asked = Counter(int(seen.text) for seen in server.seen)
    assert [asked[n] for n in range(10)] == [1, 1, 1, 1, 2, 2, 2, 1, 1, 1]
