"""Formgrader opens every submission, whatever was done to it."""

import json
import os
import secrets
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from classroom import SET, Classroom, cell, delete, solved, strip


@pytest.mark.slow
def test_formgrader_opens_every_submission(tmp_path):
    room, cut, bare = Classroom(tmp_path, SET), solved(), solved()
    delete(cut, "question-4-6", "answer-4-6", "check-4-6")
    cell(bare, "write-4").source = "![My sketch](attachment:left-behind.png)"
    strip(bare)
    for student, notebook in {"cut": cut, "bare~1": bare, "damaged": b"{"}.items():
        room.hand_in(student, notebook, file="mine.ipynb")
    room.mark()
    with room.gradebook() as gradebook:
        ids = [notebook.id for notebook in gradebook.notebook_submissions(SET, SET)]

    runtime, token = tmp_path / "runtime", secrets.token_hex()
    env = {"JUPYTER_RUNTIME_DIR": str(runtime), "JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
    command = [sys.executable, "-m", "jupyter_server", "--port=0", "--ip=127.0.0.1", "--allow-root"]
    server = subprocess.Popen(
        command, cwd=room.root, env=os.environ | env | {"JUPYTER_TOKEN": token}
    )
    try:
        while not (infos := [p for p in runtime.glob("jpserver-*.json") if p.stat().st_size]):
            assert server.poll() is None
            time.sleep(0.1)
        url = json.loads(infos[0].read_text())["url"]
        for submission in ids:
            page = f"{url}formgrader/submissions/{submission}/"
            request = Request(page, headers={"Authorization": f"token {token}"})
            with build_opener(ProxyHandler({})).open(request) as response:
                text = response.read().decode()
            assert all(f'id="check-4-{number}"' in text for number in range(1, 7))
        assert len(ids) == 3
    finally:
        server.terminate()
        server.wait()
