import json
import subprocess
import sys

import pytest
from django.db import connection

from tests.servers import ROOT, environment


@pytest.mark.postgres  # the chaos run audits an SQLite site
@pytest.mark.django_db(transaction=True)
def test_hands_from_the_real_queue_pass_the_audit_until_they_are_tampered_with():
    command = [sys.executable, ROOT / "benchmarks/audit.py", "--hands=4", "--players=5"]
    connection.cursor().execute("CREATE DATABASE served")
    command.append("--postgres=postgres:///served")
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert json.loads(done.stdout)["hands"] >= 4
