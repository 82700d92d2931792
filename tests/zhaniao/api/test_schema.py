from io import StringIO

from django.core.management import call_command


def test_the_schema_is_valid_and_has_no_warnings(client):
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=StringIO())
    paths = client.get("/api/schema/").json()["paths"]
    assert paths["/api/v1/queue/"]["post"]["security"] == [{"session": []}]
    assert paths["/api/v1/me/"]["get"]["security"] == [{"token": []}, {"session": []}]
    assert all("4XX" in each["responses"] for path in paths.values() for each in path.values())
