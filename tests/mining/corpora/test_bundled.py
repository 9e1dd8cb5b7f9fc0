import pytest
from arckit.data import get_data_json

from mining.corpora import bundled
from mining.corpora.parsing import read_entry


@pytest.mark.parametrize("name", ["arc1/train", "arc1/eval", "arc2/train", "arc2/eval"])
def test_a_split_holds_what_arckit_itself_reads(name):
    whole = get_data_json(bundled.version_of(name).split()[-1])[bundled.SPLITS[name][1]]
    ids = bundled.split_ids(name)
    assert ids == sorted(whole)
    ends = [ids[0], ids[-1]]
    assert list(bundled.read_split(name, ends)) == [read_entry(whole[id], id, name) for id in ends]
