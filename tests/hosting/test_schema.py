"""schemathesis makes requests from the OpenAPI document, and checks the answers against it."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)
SEATED = """
[parameters]
"path.match_id" = "{table.id}"
"path.game" = "gomoku"
[headers]
Authorization = "Bearer {table.tokens[0]}"
"""


@pytest.mark.parametrize("is_seated", [False, True], ids=["stranger", "player"])
def test_no_request_breaks_the_server_or_its_schema(site, tmp_path, is_seated):
    api = site.servers[0]
    table = api.start().play("e5 a1")
    (tmp_path / "schemathesis.toml").write_text(SEATED.format(table=table) if is_seated else "")
    command = [Path(sys.executable).with_name("schemathesis"), "run"]
    command += [str(api.base_url.join("/openapi.json")), "--checks", CHECKS, "--seed", "1"]
    command += ["--phases", "fuzzing", "--max-examples", "10", "--request-timeout", "90"]
    command += ["--suppress-health-check", "all", "--generation-database", "none"]
    if is_seated:  # a stream never ends, and the others would end the match or the token
        command += ["--include-path-regex", r"\{", "--exclude-operation-id-regex"]
        command += ["follow_match|remove_match|hand_over|resign"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
