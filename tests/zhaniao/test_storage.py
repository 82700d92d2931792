import gzip
import json

from tests.zhaniao.probe.client import PROBE, fetch

MAIN = """\
/** @import { Seat } from "./main.js" */
/** @typedef {import("./types.js").View} View */
import {
  first,
  second as other,
} from "./part.js";
import * as all from "./part.js";
import "./part.js";
export { first } from "./part.js";
"""


def url(server, name):
    manifest = json.loads((server.data_dir / "collected-static/staticfiles.json").read_bytes())
    return "/static/" + manifest["paths"][name]


def test_static_files_are_hashed_compressed_cached_and_renewed(serve, tmp_path):
    (tmp_path / "main.js").write_text(MAIN)
    (tmp_path / "part.js").write_text("export const first = 1;")
    env = {**PROBE, "PROBE_STATIC": str(tmp_path)}
    server = serve(env=env)

    sprite = fetch(server, url(server, "art/tiles.svg"), {"Accept-Encoding": "gzip"})
    assert gzip.decompress(sprite.body).startswith(b"<svg")
    assert "immutable" in sprite.getheader("Cache-Control")
    main = url(server, "main.js")
    part = url(server, "part.js").removeprefix("/static/")
    assert fetch(server, main).body.decode() == MAIN.replace("part.js", part)

    server.stop()
    (tmp_path / "part.js").write_text("export const first = 2;")
    server = serve(env=env, data_dir=server.data_dir)
    assert url(server, "main.js") != main
    assert fetch(server, url(server, "part.js")).body.endswith(b"2;")
