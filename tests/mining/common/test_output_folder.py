import itertools
import os
import threading
from contextlib import suppress

import pytest

from mining.common.output_folder import RECORD, finish_move, output_folder
from mining.common.textfiles import FileError

OLD = {"a": "old", "gone/b": "old", "kept/c": "old"}
NEW = {"a": "new", "kept/c": "new", "more/d": "new"}


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def write(folder, files, **inputs):
    with output_folder(folder, **inputs) as draft:
        put(draft, files)


def visible(folder):
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {str(name): (folder / name).read_text() for name in names if str(name)[0] != "."}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "out", OLD)
    return tmp_path / "out"


def test_only_earlier_results_are_replaced_or_removed(folder, caplog):
    put(folder, {"kept/mine": "mine"})
    write(folder, NEW)
    assert visible(folder) == NEW | {"kept/mine": "mine"}
    assert not (folder / "gone").exists()
    assert "out of date: gone" in caplog.text


@pytest.mark.parametrize(
    ("name", "cause"), [("a", "has changed since"), ("more/d", "was not written by arcmine")]
)
def test_a_user_s_file_or_edit_in_the_way_stops_the_whole_write(folder, name, cause):
    put(folder, {name: "mine"})
    with pytest.raises(FileError, match=cause):
        write(folder, NEW)
    assert visible(folder) == OLD | {name: "mine"}


def test_an_input_among_the_earlier_results_is_refused(folder):
    with pytest.raises(FileError, match="is the store"):
        write(folder, NEW, store=folder / "a")


def test_a_record_that_points_outside_its_folder_is_refused(folder):
    put(folder, {"../mine": "mine", RECORD: '{"../mine": null}'})
    with pytest.raises(FileError, match="is not a record"):
        write(folder, NEW)
    assert (folder.parent / "mine").exists()


def test_a_write_that_dies_at_any_step_leaves_the_old_files_or_the_new(tmp_path, monkeypatch):
    class Killed(BaseException):
        pass

    def mortal(function, steps, last):
        def step(*arguments, **options):
            if next(steps) >= last:  # For good, so that no cleanup works either.
                raise Killed
            return function(*arguments, **options)

        return step

    outcomes = []
    for last in range(20):
        write(folder := tmp_path / str(last), OLD)
        with monkeypatch.context() as patch, suppress(Killed):
            steps = itertools.count()
            for name in ("rename", "replace", "unlink"):
                patch.setattr(os, name, mortal(getattr(os, name), steps, last))
            write(folder, NEW)
        assert len(set(visible(folder).values())) <= 1
        finish_move(folder)
        outcomes.append(visible(folder))
        write(folder, {"z": "next"})
        assert visible(folder) == {"z": "next"}
    assert [files for files, _ in itertools.groupby(outcomes)] == [OLD, NEW]


def test_a_second_writer_waits_for_the_first(folder):
    second = threading.Thread(target=write, args=(folder, {"z": "second"}))
    with output_folder(folder) as draft:
        put(draft, NEW)
        second.start()
        second.join(0.2)
        assert visible(folder) == OLD
    second.join()
    assert visible(folder) == {"z": "second"}
