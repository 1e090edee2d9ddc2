"""What a student meets after `coursekit start`."""

import ast
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coursekit.publish.course import PACKAGE


def status(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        reply = direct.open(url)
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:  # left open, it would warn during some later test
        return reply.status


def test_the_server_is_on_loopback_and_wants_its_token(lab):
    assert lab.url.startswith("http://127.0.0.1:")
    assert status(f"{lab.url}api/contents") == 403


def test_it_opens_on_the_start_page_offline_and_without_clutter(lab):
    page = lab.browser.new_page()
    page.set_default_timeout(60_000)
    addresses, errors = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"{lab.url}?token={lab.token}")
    page.locator('.jp-Notebook a[href*="reference.md"]').first.click()
    page.wait_for_selector(".jp-MarkdownViewer h1")

    expect(page.locator(".lm-DockPanel-tabBar")).to_contain_text("00_start_here.ipynb")
    assert "Nbgrader" not in page.locator("#jp-MainMenu").inner_text()
    assert not page.locator(".Toastify__toast, .jp-Dialog").count()
    assert [url for url in addresses if url.startswith("http") and lab.url not in url] == []
    assert [url for url in addresses if "/api/news" in url or "/api/update" in url] == []
    assert errors == []
    page.close()


def test_the_kernel_is_this_python_whatever_the_user_has_installed(lab):
    theirs = lab.folder.parent / "jupyter_data_dir/kernels/python3"
    theirs.mkdir(parents=True)
    spec = '{"argv": ["another-python"], "display_name": "Theirs", "language": "python"}'
    (theirs / "kernel.json").write_text(spec)
    lab.write("which.ipynb", "import sys; print(sys.prefix)")
    page = lab.open("which.ipynb")
    lab.run_all(page)
    assert Path(lab.cells(page)[0]["outputs"][0]["text"].strip()).samefile(sys.prefix)
    lab.close(page)


def test_a_second_start_points_at_the_first_server(lab):
    runtime = lab.folder.parent / "jupyter_runtime_dir"
    command = [sys.executable, "-c", "from coursekit.cli import main; main()", "start"]
    said = subprocess.check_output(
        [*command, "--no-browser", lab.folder],
        env=os.environ | {"JUPYTER_RUNTIME_DIR": str(runtime)},
        text=True,
        timeout=120,
    )
    assert f"open already, at {lab.url}lab?token={lab.token}" in said
    assert len(list(runtime.glob("jpserver-*.json"))) == 1


def test_what_is_run_inside_does_not_inherit_our_settings(lab):
    """Or a `jupyter lab` started in a terminal there would have no Formgrader."""
    lab.write("inside.ipynb", "from jupyter_core import paths; print(paths.jupyter_config_path())")
    page = lab.open("inside.ipynb")
    lab.run_all(page)
    places = ast.literal_eval(lab.cells(page)[0]["outputs"][0]["text"])
    assert places and str(PACKAGE / "jupyter") not in places
    lab.close(page)


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urllib.parse.urlsplit(url).port)) == 0


@pytest.mark.parametrize("section", ["IdentityProvider", "ServerApp"])
def test_a_users_config_cannot_turn_the_token_off(tmp_path, section):
    (tmp_path / "jupyter_server_config.py").write_text(f"c.{section}.token = ''")
    own = {name: str(tmp_path) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR")}
    command = [sys.executable, "-c", "from coursekit.cli import main; main()", "start"]
    command += [tmp_path / "course", "--no-browser", "--port=0"]
    with subprocess.Popen(
        command, env=os.environ | own, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(line for line in server.stderr if "http://127.0.0.1" in line).split()[-1]
            url, token = re.fullmatch(r"(.*:\d+/).*\?token=(\w+)", address).groups()
            while server.poll() is None and not is_listening(url):
                time.sleep(0.1)
            assert status(f"{url}api/contents") == 403
            assert status(f"{url}api/contents?token={token}") == 200
        finally:
            server.terminate()
