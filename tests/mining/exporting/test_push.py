"""Uploading, through the real client and a loopback imitation of the Hub."""

import base64
import io
import json
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyarrow.parquet
import pytest

import mining
from dsl.errors import ArcmineError
from mining.store import Change, Store
from mining.store.rows.programs import TacticRow
from tests.support.clusters import use_word_model
from tests.support.stores import build
from tests.support.tasks import flip_task, lawless_task, mirror_task, task_by, write_tasks

pytestmark = pytest.mark.usefixtures("hasty")


class Hub(BaseHTTPRequestHandler):
    """The routes of the Hub that an upload uses."""

    def do_GET(self):
        if "/tree/" not in self.path:  # The client would keep other answers in the user's cache.
            self.send_error(404)
            return
        self.reply([{"type": "file", "path": n, "size": 1, "oid": "0"} for n in self.server.files])

    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"])).decode()
        address, reply = f"http://127.0.0.1:{self.server.server_port}/datasets/me/arc", {}
        if self.path.endswith("/repos/create"):
            self.server.created, reply = json.loads(body), {"url": address}
        elif "/preupload/" in self.path:
            plain = {"uploadMode": "regular", "shouldIgnore": False}
            reply = {"files": [{"path": one["path"]} | plain for one in json.loads(body)["files"]]}
        elif "/commit/" in self.path:
            for one in map(json.loads, body.splitlines()):
                value = one["value"]
                if one["key"] == "file":
                    self.server.files[value["path"]] = base64.b64decode(value["content"])
                elif one["key"] == "deletedFile":
                    del self.server.files[value["path"]]
            reply = {"commitUrl": f"{address}/commit/{'0' * 40}", "commitOid": "0" * 40}
        self.reply(reply)

    def reply(self, value):
        self.send_response(200)
        self.send_header("content-length", str(len(data := json.dumps(value).encode())))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {".gitattributes": b""}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", endpoint)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_XET", True)
        monkeypatch.setenv("HF_TOKEN", "hf_test")
        yield server
        server.shutdown()


def published_text(hub):
    def content(name, data):
        is_table = name.endswith(".parquet")
        return pyarrow.parquet.read_table(io.BytesIO(data)).to_pylist() if is_table else data

    return str([content(*file) for file in hub.files.items()])


def test_push_uploads_the_dataset_privately_and_leaves_out_the_bundle(mined, hub):
    report = mining.export("out", db=mined, kaggle=True, push="me/arc")
    assert report.url.endswith("/datasets/me/arc")
    assert hub.created.get("private") or hub.created["visibility"] == "private"
    assert {"README.md", "arcmine.json", "tactics/train.parquet"} <= set(hub.files)
    assert not any(name.startswith("kaggle") for name in hub.files)


def test_only_what_gives_hints_is_published_unless_all_is_asked_for(db, hub, tmp_path, monkeypatch):
    use_word_model(monkeypatch)
    turned = task_by(lambda grid: tuple(zip(*grid, strict=True)), "secret-excluded", 6)
    build(write_tasks(tmp_path / "secret-eval", flip_task("secret-held-out")), db)
    build([mirror_task(), turned, lawless_task("secret-unsolved")], db)
    theirs = Store(db).read(TacticRow, task_id=["secret-held-out", turned.id])
    Store(db).apply(Change(tuple(replace(one, heading="secret heading") for one in theirs)))
    mining.cluster(db=db)
    mining.solve(flip_task("secret-solved", seed=7), db=db, effort="quick")
    mining.exclude(tasks=turned.id, db=db)

    mining.export("out", db=db, fine_tuning=True, push="me/arc")
    assert "secret" not in published_text(hub)
    for name, data in hub.files.items():
        (path := tmp_path / "download" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    mining.import_path(tmp_path / "download", db=(copy := tmp_path / "copy.duckdb"))
    assert mining.hints(flip_task(seed=9), db=copy).sources == ("mirror",)

    mining.export("out", db=db, push="me/arc", push_all=True)
    assert all(f"secret-{what}" in published_text(hub) for what in ("held-out", "solved"))


def test_a_later_push_removes_stale_chats_and_keeps_the_user_s_files(mined, hub):
    mining.export("out", db=mined, fine_tuning=True, push="me/arc")
    assert any(name.startswith("fine-tuning/") for name in hub.files)
    hub.files["fine-tuning/notes.md"] = b"mine"
    mining.export("out", db=mined, push="me/arc")
    assert [name for name in hub.files if name.startswith("fine-")] == ["fine-tuning/notes.md"]


def test_an_unrelated_dataset_is_left_as_it_is(mined, hub):
    hub.files = {"README.md": b"mine"}
    with pytest.raises(ArcmineError, match="me/arc: it holds other files"):
        mining.export("out", db=mined, push="me/arc")
    assert hub.files == {"README.md": b"mine"}


def test_push_without_a_token_writes_nothing(mined, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
    with pytest.raises(ArcmineError, match="HF_TOKEN"):
        mining.export(tmp_path / "out", db=mined, push="me/arc")
    assert not (tmp_path / "out").exists()


def test_the_published_card_keeps_the_default_build_s_command(db, hub):
    mining.build(db=db, limit=1, clusters=False)
    mining.export("out", db=db, push="me/arc")
    assert "arcmine build arc1/train" in hub.files["README.md"].decode()
