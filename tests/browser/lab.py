"""Real JupyterLab, started by `coursekit start`, in real Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import nbformat
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
expect.set_options(timeout=30_000)


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def wait_until_loaded(page):
    """JupyterLab restores its tabs, in any order, and only then turns to the address's file."""
    page.wait_for_selector("#filebrowser:not(.jp-mod-restoring)", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def command(page, name, **arguments):
    """Run a JupyterLab command, such as "notebook:run-all-cells", to its end."""
    run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, arguments])


class Lab:
    """A running server and a browser. `folder` is the server's own copy of the course."""

    command = staticmethod(command)

    def __init__(self, folder, url, token, browser):
        self.folder, self.url, self.token, self.browser = folder, url, token, browser

    def write(self, path, *cells):
        """Write a notebook of code cells into the course."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / path)

    def open(self, path, width=1280, height=720, pixel_ratio=1, url=None):
        """A new Playwright page that shows the notebook at `path`, with its kernel ready."""
        size = {"width": width, "height": height}
        page = self.browser.new_page(viewport=size, device_scale_factor=pixel_ratio)
        page.set_default_timeout(60_000)
        workspace = f"{url or self.url}lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/{path}?token={self.token}")
        self._wait_for(page, path)
        return page

    def reload(self, page, path):
        """Load the page again, while its kernel lives on."""
        page.goto(f"{page.url.partition('/tree/')[0]}/tree/{path}")
        self._wait_for(page, path)

    def switch(self, page, path, same_kernel=False):
        """Close the page's notebook, unsaved, and open another. Quicker than a new page."""
        if same_kernel:
            kernel = page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.model")
            page.evaluate(f"{NOTEBOOK}.dispose()")
            self.command(page, "docmanager:open", path=path, kernel=kernel)
        else:
            self._close_notebook(page)
            self.command(page, "docmanager:open", path=path)
        self._wait_for(page, path)

    def close(self, page):
        """Stop the notebook's kernel and close its page."""
        self._close_notebook(page)
        page.close()

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")

    def cells(self, page):
        """The notebook's cells as they would be saved, on the screen or not."""
        return page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")

    def show_cell(self, page, index):
        """Scroll to a cell, and give a locator for it."""
        page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {index}")
        page.evaluate(f"{NOTEBOOK}.content.scrollToItem({index}, 'start').catch(() => null)")
        return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell.jp-mod-active")

    def _wait_for(self, page, path):
        wait_until_loaded(page)
        page.wait_for_function(
            """path => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.context?.path === path && panel.context.isReady
                    && panel.sessionContext.session?.kernel?.status === "idle";
            }""",
            arg=path,
        )

    def _close_notebook(self, page):
        page.evaluate(
            f"""async () => {{
                const panel = {NOTEBOOK};
                await panel.sessionContext.shutdown();
                panel.dispose();
            }}"""
        )


@contextlib.contextmanager
def running(scratch, chromium):
    """A `Lab` that keeps its course, settings, workspaces and log under the folder `scratch`."""
    folder, log = scratch / "course", scratch / "server.log"
    own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    own += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    environment = os.environ | {name: str(scratch / name.lower()) for name in own}
    environment.pop("MPLBACKEND", None)
    command = [shutil.which("coursekit", path=os.path.dirname(sys.executable)) or "coursekit"]
    # Port 0 lets the system choose a free one.
    command += ["start", folder, "--no-browser", "--port=0", "--expose-app-in-browser"]
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
            address = _address(server, scratch / "jupyter_runtime_dir", log)
            yield Lab(folder, address["url"], address["token"], browser)
            browser.close()
    finally:
        server.terminate()
        server.wait(timeout=60)


def _address(server, runtime, log):
    """What the server writes about itself once it is listening."""
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        for path in runtime.glob("jpserver-*.json"):
            with contextlib.suppress(json.JSONDecodeError):
                return json.loads(path.read_text())
        time.sleep(0.1)
    raise RuntimeError(f"coursekit start did not start:\n{log.read_text()}")
