"""Empty environments in which to try what is published. They need the package index."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tools.book.pages import ROOT


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no core is left idle at the end."""
    items.sort(key=lambda item: item.path.name != "test_package.py")


class Environment:
    def __init__(self, folder, python):
        self.folder = folder
        self.python = folder / "venv" / "bin" / "python"
        self.run(sys.executable, "-m", "uv", "venv", "--seed", "--python", python, "venv")

    def run(self, *command, cwd=None):
        variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        variables["PATH"] = f"{self.python.parent}{os.pathsep}{variables['PATH']}"
        variables |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        variables["PIP_COMPILE"] = "0"  # most of what pip would compile is never imported
        done = subprocess.run(
            command, cwd=cwd or self.folder, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command}\n{done.stdout[-6000:]}\n{done.stderr[-3000:]}"
        return done.stdout

    def install(self, *arguments, cwd=None):
        uv = [sys.executable, "-m", "uv", "pip", "install", "--prerelease", "disallow"]
        self.run(*uv, "--python", self.python, *arguments, cwd=cwd)


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    return lambda python=sys.executable: Environment(tmp_path_factory.mktemp("empty"), python)


@pytest.fixture(scope="session")
def site():
    folder = Path(os.environ.get("BOOK_HTML", ROOT / "_build" / "html"))
    assert folder.is_dir(), "There is no site to test. Run `make book`."
    return folder


@pytest.fixture(scope="session")
def wheel(site):
    (path,) = (site / "downloads").glob("*.whl")
    return path
