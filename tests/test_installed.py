"""arcmine as users install it: outside the checkout, among files that share its packages' names."""

import json
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    ended = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_carries_the_library_inside_its_own_packages(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    tops = {name.split("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"dsl", "mining", "reasoner"}
    assert sum(name.startswith("mining/library/data/arc") for name in names) == 633


def test_the_installed_command_works_beside_a_users_own_dsl_and_datasets(wheel, tmp_path):
    home, work = tmp_path / "environment", tmp_path / "work"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    # Borrow the dependencies. A folder added this way does not bring in the editable checkout.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (work / "datasets").mkdir(parents=True)
    for name in ("dsl.py", "mining.py", "datasets/__init__.py"):
        (work / name).write_text("raise SystemExit('the wrong module was imported')")

    arcmine = home / "bin" / "arcmine"
    built = json.loads(run(arcmine, "build", "--limit", 3, "--json", cwd=work))
    assert (built["solved"], built["embeddings"] > 0) == ({"library": 3}, True)
    run(arcmine, "export", "exported", cwd=work)
    run(arcmine, "browse", "--out", "page.html", cwd=work)
    assert list((work / "exported").rglob("*.parquet"))
    location = run(python, "-c", "import mining; print(mining.__file__)", cwd=tmp_path)
    assert Path(location).is_relative_to(home)
