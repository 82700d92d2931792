import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.servers import ROOT
from zhaniao.postgres import parse_database_url


def test_a_url_gives_a_pooled_database_with_its_own_options():
    database = parse_database_url("postgresql://club:p%40ss@db.example:5433/gold?sslmode=require")
    parts = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["club", "p@ss", "db.example", 5433, "gold"]
    assert database["OPTIONS"].keys() >= {"pool", "sslmode"}


@pytest.mark.parametrize(
    "url", ["mysql://a:secret@db/gold", "postgres://a:secret@db/", "postgres://a:secret/gold"]
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="must look like") as refusal:
        parse_database_url(url)
    assert "secret" not in str(refusal.value)


def test_no_statement_is_pipelined():
    """`executemany` pipelines, and PostgreSQL never times out a client that froze in a pipeline."""
    files = [path for name in ("accounts", "games") for path in (ROOT / name).rglob("*.py")]
    assert len(files) > 100
    assert [path for path in files if ".executemany(" in path.read_text(encoding="utf-8")] == []
