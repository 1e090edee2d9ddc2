"""The kernels of a hub, which sleep when they are left, as a student meets them in JupyterLab."""

import json
import time

import psutil
import pytest
from lab import NOTEBOOK, find_chromium, running, wait_until_loaded
from playwright.sync_api import expect

from coursekit.publish import files, hub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("sleep")
    config = hub.settings(scratch, "", teaches=False)["jupyter_server_config.json"]
    config["KernelManager"]["transport"] = "tcp"  # this folder's path is too long for a socket
    files.write(
        scratch / "jupyter_config_dir/jupyter_server_config.json", json.dumps(config).encode()
    )
    with running(scratch, find_chromium()) as started:
        yield started


@pytest.fixture
def page(lab, request):
    """A page on first.ipynb. Its `visit` opens another notebook, and leaves that tab open."""
    (lab.folder / request.node.name).mkdir()
    for name in ("first", "second", "third"):
        lab.write(f"{request.node.name}/{name}.ipynb", "")
    page = lab.open(f"{request.node.name}/first.ipynb")

    def visit(name):
        path = f"{request.node.name}/{name}.ipynb"
        lab.command(page, "docmanager:open", path=path)
        ready = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        page.wait_for_function(f"path => {ready} && {NOTEBOOK}.context.path === path", arg=path)

    def run(code):
        page.evaluate(f"code => {NOTEBOOK}.model.cells.get(0).sharedModel.setSource(code)", code)
        lab.run_all(page)
        outputs = lab.cells(page)[0]["outputs"]
        return "".join(output.get("text", output.get("ename", "")) for output in outputs).strip()

    page.visit, page.run = visit, run
    yield page
    page.evaluate("window.jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()


def process_of(page):
    return psutil.Process(int(page.run("import os; print(os.getpid())")))


def leave(page):
    """Work in two other notebooks, and give their processes."""
    return [page.visit(name) or process_of(page) for name in ("second", "third")]


def test_a_notebook_that_is_left_gives_up_its_process_and_keeps_its_variables(lab, page):
    page.run("import coursekit as ck\ny = 8\npost = lambda: ck.beta_binomial(y, 10)")
    for y in (2, 5):
        first = process_of(page)
        second, third = leave(page)
        first.wait(timeout=120)
        assert second.is_running() and third.is_running()
        page.visit("first")
        count = lab.cells(page)[0]["execution_count"]
        assert page.run(f"y = {y}; print(round(12 * post().mean()))") == str(y + 1)
        assert lab.cells(page)[0]["execution_count"] == count + 1
    assert not page.locator(".jp-Dialog").count()


def test_after_a_reload_a_sleeping_notebook_runs_and_its_explorer_is_live(lab, page):
    first = process_of(page)
    page.run("import coursekit as ck\nkept = 7\nck.explore.posterior()")
    lab.command(page, "docmanager:save")
    leave(page)
    first.wait(timeout=120)
    page.reload()
    wait_until_loaded(page)
    page.visit("first")
    assert page.run("print(kept)\nck.explore.posterior()") == "7"
    before = page.locator(".ck-caption:visible").inner_text()
    page.locator(".ck-track:visible").first.press("ArrowLeft")
    expect(page.locator(".ck-caption:visible")).not_to_have_text(before, timeout=60_000)


def test_restart_and_interrupt_mean_the_same_to_a_sleeping_kernel(page):
    first = process_of(page)
    leave(page)
    first.wait(timeout=120)
    page.visit("first")
    page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.interrupt()")
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    assert page.run("os") == "NameError"


def test_a_kernel_stays_awake_while_it_works_or_holds_what_cannot_be_saved(lab, page):
    first = process_of(page)
    page.run("log = open('log.txt', 'w')")
    leave(page)
    while "Could not save" not in (lab.folder.parent / "server.log").read_text():
        assert first.is_running()
        time.sleep(0.1)
    page.visit("first")
    assert page.run("print(log.write('abc')); del log") == "3"

    go = lab.folder / "go"
    code = f"import time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.1)\ndone = True"
    page.evaluate(
        f"code => {{ {NOTEBOOK}.sessionContext.session.kernel.requestExecute({{code}}) }}", code
    )
    leave(page)
    go.touch()
    first.wait(timeout=120)
    page.visit("first")
    assert page.run("print(done)") == "True"
