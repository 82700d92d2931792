"""Starting and stopping the real server."""

import signal
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.servers import MANAGE, environment
from tests.zhaniao.probe.client import PROBE, fetch, open_socket
from zhaniao.addresses import lan_address

OWNER_PATH = r"/accounts/owner/\S+"


def refusal(server):
    """The one line with which a server declined to start."""
    assert server.wait() == 1
    [line] = server.output.splitlines()
    return line


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_starts_runs_tasks_and_stops_in_order(serve, signal_number):
    server = serve(env=PROBE)
    assert fetch(server, "/healthz").body == b"ok"
    server.wait_for("task: thread=worker eager=False users=0")
    with open_socket(server) as open_at_the_end:
        assert server.stop(signal_number) == 0
        with pytest.raises(ConnectionClosed):
            open_at_the_end.recv(30)
    lines = server.output.splitlines()
    assert (lines[0], lines[-1]) == ("startup", "shutdown")
    assert "WARNING" not in server.output
    assert "healthz" not in server.output


def test_a_failed_startup_is_not_ready(serve):
    server = serve(env={**PROBE, "PROBE_BROKEN_STARTUP": "1"}, ready=False)
    assert server.wait() == 1
    assert "broken startup" in server.output
    assert "is ready" not in server.output


def test_the_data_folder_is_private_locked_and_lasting(serve, tmp_path):
    first = serve(data_dir=tmp_path / "new")
    folder = first.data_dir
    key = (folder / "secret-key").read_text()
    assert len(key) >= 50
    for path in (folder, folder / "secret-key", *folder.glob("*.sqlite3*")):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path

    assert "Another server" in refusal(serve(data_dir=folder, ready=False))
    first_link = first.wait_for(OWNER_PATH)[0]
    assert fetch(first, first_link).status == 200

    first.kill()
    second = serve(data_dir=folder, port=first.port)
    assert (folder / "secret-key").read_text() == key
    assert fetch(second, first_link).status == 404
    assert fetch(second, second.wait_for(OWNER_PATH)[0]).status == 200


def test_no_link_is_printed_once_there_is_an_owner(serve, tmp_path):
    for command in ("migrate", "createsuperuser --noinput --username=boss --email=a@b.example"):
        subprocess.run(
            [*MANAGE, *command.split(), "--verbosity=0"],
            env=environment({"ZHANIAO_DATA_DIR": str(tmp_path)}),
            check=True,
        )
    assert "/accounts/owner/" not in serve(data_dir=tmp_path).output
    with closing(sqlite3.connect(tmp_path / "zhaniao.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_taken_port(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(serve(port=port, ready=False))
    assert f"port {port}" in line
    assert "in use" in line


def test_an_unwritable_folder(serve, tmp_path):
    (tmp_path / "file").touch()  # permissions do not stop root, but a file in the way does
    folder = tmp_path / "file" / "data"
    assert f"Cannot write to the data folder {folder}" in refusal(
        serve(data_dir=folder, ready=False)
    )


def test_a_bad_site_url(serve):
    assert "SITE_URL must" in refusal(serve(env={"SITE_URL": "club.example"}, ready=False))


def test_an_open_host_answers_to_any_name(serve):
    server = serve(args=["--host", "0.0.0.0"])
    assert ("Phones" in server.output) == bool(lan_address())
    if lan_address():
        assert f"http://{lan_address()}:{server.port}" in server.output
    response = fetch(server, "/accounts/login/", {"Host": "club-pc.local:8000"})
    assert response.status == 200
    assert "Secure" not in response.getheader("Set-Cookie")


def test_commands_that_store_nothing_make_no_data_folder(tmp_path):
    command = [*MANAGE, "check", "--tag=urls", "--data-dir", tmp_path / "data"]
    subprocess.run(command, env=environment(), check=True)
    assert not (tmp_path / "data").exists()
