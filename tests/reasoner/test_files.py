import pytest

from reasoner.files import cache_dir, open_text, write_atomically


def test_the_cache_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("ARCMINE_CACHE", str(tmp_path / "mine"))
    assert cache_dir() == tmp_path / "mine"
    monkeypatch.delenv("ARCMINE_CACHE")
    assert cache_dir() == tmp_path / "arcmine"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(monkeypatch, tmp_path):
    def disk_full(_):
        raise OSError("disk full")

    path = tmp_path / "new" / "file"
    write_atomically(path, "é")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match="disk full"):
        write_atomically(path, b"newer")
    assert path.read_bytes() == "é".encode()
    assert list(path.parent.iterdir()) == [path]


def test_a_write_goes_through_a_link_and_keeps_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "cp1252"]
)
def test_text_reads_the_same_in_any_encoding(tmp_path, encoding):
    (tmp_path / "file").write_bytes("Name: “Zoë”\r\n8 7\r\n".encode(encoding))
    with open_text(tmp_path / "file") as file:
        assert file.read() == "Name: “Zoë”\n8 7\n"
