"""Running the command line, in this process or as a real one."""

import json
import subprocess
import sys
from dataclasses import dataclass

import pytest

from mining.cli import main


@dataclass(frozen=True)
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def run(capsys, *arguments):
    capsys.readouterr()
    with pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return Ran(ended.value.code, *capsys.readouterr())


def start(*arguments, **options):
    """Start `arcmine` as the leader of a process group of its own."""
    command = [sys.executable, "-m", "mining", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, start_new_session=True, **pipes, **options)
