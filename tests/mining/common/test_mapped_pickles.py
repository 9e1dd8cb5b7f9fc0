import numpy as np
import pytest

from mining.common.mapped_pickles import dump, load

ARRAYS = [np.arange(3, dtype=np.uint8), np.zeros(0), np.eye(30), np.arange(200).reshape(2, -1).T]


def test_arrays_come_back_equal_and_aligned_even_once_the_file_is_replaced(tmp_path):
    dump(path := tmp_path / "file", "key", {"arrays": ARRAYS})
    arrays = load(path, "key")["arrays"]
    dump(path, "key", None)
    assert all(map(np.array_equal, arrays, ARRAYS))
    assert all(one.flags.aligned for one in arrays)


def test_another_key_or_a_file_cut_short_is_refused(tmp_path):
    dump(path := tmp_path / "file", "key", ARRAYS)
    with pytest.raises(KeyError):
        load(path, "another")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(EOFError):
        load(path, "key")
