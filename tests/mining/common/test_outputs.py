import os
import re
import subprocess
import sys

import duckdb
import pytest

from mining.common.outputs import FileKind, OutputFile
from mining.common.textfiles import FileError

NOTE = FileKind("a note", re.compile("note:"))


def test_a_new_file_an_empty_one_and_one_of_the_same_kind_are_replaced(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "earlier").write_text("note: old")
    for name in ("new/file", "empty", "earlier"):
        OutputFile(tmp_path / name, NOTE).write("note: new")
        assert (tmp_path / name).read_text() == "note: new"


def test_another_kind_of_file_is_kept_even_if_it_arrives_during_the_work(tmp_path):
    output = OutputFile(path := tmp_path / "file", NOTE)
    path.write_text("mine")
    for attempt in (lambda: output.write("note:"), lambda: OutputFile(path, NOTE)):
        with pytest.raises(FileError, match="is not a note"):
            attempt()
    assert path.read_text() == "mine"


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_refused_under_any_name(tmp_path, link):
    (source := tmp_path / "source").write_text("note: read me")
    link(source, tmp_path / "other")
    with pytest.raises(FileError, match="is the corpus"):
        OutputFile(tmp_path / "other", NOTE, corpus=source)


def test_checking_a_path_keeps_this_process_s_lock_on_a_database(db):
    intrude = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", db]
    with duckdb.connect(db):
        with pytest.raises(FileError, match="is open in this process"):
            OutputFile(db, NOTE)
        assert "lock" in subprocess.run(intrude, capture_output=True, text=True).stderr
