import re
import subprocess
import sys

import pytest

from tests.servers import ROOT
from tests.zhaniao.probe.client import fetch


@pytest.mark.packaging
def test_the_wheel_serves_outside_the_checkout(serve, tmp_path):
    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", *arguments], cwd=tmp_path, check=True)

    uv("build", "--out-dir=.", ROOT)  # the wheel is built from the source archive
    [wheel] = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python=venv", "--constraints", ROOT / "requirements.txt", wheel)

    server = serve(command=[tmp_path / "venv/bin/zhaniao"], cwd=tmp_path, data_dir=tmp_path / "new")
    page = fetch(server, "/accounts/login/").body.decode()
    assert "扎鸟" in page
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert files
    assert {fetch(server, path).status for path in files} == {200}
    assert server.stop() == 0
