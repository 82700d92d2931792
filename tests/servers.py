"""The real `serve` command and its companions, each in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 60  # seconds; only a failing test waits this long
NOT_INHERITED = (
    "DJANGO_",
    "ZHANIAO_",
    "SITE_URL",
    "EMAIL_URL",
    "PYTHONPATH",
    "PYTHONDONTWRITEBYTECODE",
)


def environment(extra=None):
    """An operator's environment, in English, without the settings of the test run."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
    return {**inherited, "LC_ALL": "C.UTF-8", **(extra or {})}


class Process:
    """Any command that runs until it is stopped, such as `[*MANAGE, "worker"]`."""

    def __init__(self, command, *, env=None, cwd=ROOT):
        self.output = ""
        self._ended = False
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            command,
            cwd=cwd,
            env=environment(env),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for(self, pattern):
        """The first match of `pattern` in the output, as soon as there is one."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or re.search(pattern, self.output), PATIENCE)
        match = re.search(pattern, self.output)
        assert match, f"The process did not print {pattern!r}, but:\n{self.output}"
        return match

    def stop(self, signal_number=signal.SIGINT):
        """Press Ctrl-C, and return the exit code."""
        self.process.send_signal(signal_number)
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        code = self.process.wait(PATIENCE)
        self._reader.join()
        return code

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                with self._changed:
                    self.output += line
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()


class Server(Process):
    def __init__(self, data_dir, *, env=None, port=None, args=(), command=MANAGE, cwd=ROOT):
        self.data_dir = Path(data_dir)
        options = ["--data-dir", str(data_dir), "--port", str(port or 0), *args]
        super().__init__([*command, "serve", *options], env=env, cwd=cwd)

    def wait_until_ready(self):
        self.wait_for("Ctrl-C")
        self.port = int(self.wait_for(r"http://[\w.:\[\]-]+:(\d+)\b")[1])
        self.url = f"http://127.0.0.1:{self.port}"
