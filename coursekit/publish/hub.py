"""The course on a JupyterHub: `configure` runs in the hub, and `serve` as each user who logs in."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

lazy from jupyterhub.singleuser import main
lazy from nbgrader.utils import get_username

from coursekit.publish.files import read, write, write_missing
lazy from coursekit.publish import blanks, copies, course

COURSE_ID = "posterior"


def configure(c: Any, instructor: str, exchange: str = "/srv/exchange") -> None:
    """In jupyterhub_config.py, `configure(c, "ada")` serves the course.

    `instructor` is the system account that gets the solutions and Formgrader, and `exchange` is
    the folder through which nbgrader passes assignments.
    """
    root = prepare_machine(instructor, exchange)
    c.Spawner.cmd = [sys.executable, "-P", "-m", __name__, instructor, str(root)]
    c.Spawner.http_timeout = 300  # a whole class logs in at once, and JupyterHub allows 30 s


def prepare_machine(instructor: str, exchange: str = "/srv/exchange") -> Path:
    """As root, close the installed answers to students, and make the exchange."""
    worked = any(map(blanks.holds_work, read(course.SOURCE, "exercises/*.ipynb").values()))
    if worked or course.SOURCE.name != "material":
        raise ValueError("Students could read answers: install a fresh clone, without `pip -e`.")
    for name in {"solutions", *read(course.SOURCE, "docs/*")} - {*course.STUDENT_DOCS}:
        shutil.chown(course.SOURCE / name, instructor)
        (course.SOURCE / name).chmod(0o500)
    # nbgrader wants a folder that all can write to. As in /tmp, each may remove only their own.
    (root := Path(exchange).resolve()).mkdir(parents=True, exist_ok=True)
    root.chmod(0o1777)
    (root / COURSE_ID).mkdir(exist_ok=True)
    (root / COURSE_ID).chmod(0o755)
    shutil.chown(root / COURSE_ID, instructor)
    return root


def serve(instructor: str, exchange: str, *options: str) -> None:
    """Bring the user's copy up to date, and run their JupyterLab on it."""
    # If it can, jsonschema spends 27 MB and a second on a format that Jupyter's schemas never use.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    teaches = get_username() == instructor
    folder = Path(os.environ.get("JUPYTERHUB_ROOT_DIR", "~"), course.DEFAULT_FOLDER).expanduser()
    if Path.home().stat().st_uid == os.getuid():
        Path.home().chmod(0o700)  # it also holds IPython's history, and copies of what was sent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if teaches:
            copies.init(folder, instructor=True)
            os.chdir(folder / "grading")  # where Formgrader looks for the course
            if not os.path.islink("exchange"):
                os.symlink(exchange, "exchange")
        else:
            (folder / "assignments").mkdir(exist_ok=True)
            write_missing(folder, read(Path(exchange, COURSE_ID, "hand-out"), "**/*"))
            copies.top_up(folder)
    except (OSError, ValueError) as error:  # a full disk, say, which the user must log in to mend
        print(f"{folder} could not be brought up to date: {error}", file=sys.stderr)
    # Not in the home folder, since a socket's path must be short.
    with tempfile.TemporaryDirectory(prefix="coursekit-") as runtime:
        for name, content in settings(folder, exchange, teaches).items():
            write(Path(runtime, name), json.dumps(content).encode())
        os.environ["JUPYTER_RUNTIME_DIR"] = runtime
        os.environ.setdefault("JUPYTERHUB_ROOT_DIR", str(folder.parent))
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        course.use_settings(runtime)
        main(list(options))


def settings(folder: Path, exchange: str, teaches: bool) -> dict[str, Any]:
    """Jupyter's config files. They turn on the one part of nbgrader that the user needs."""
    part = "formgrader" if teaches else "assignment_list"
    plugins = ["create-assignment"] if teaches else ["assignment-list", "menu"]
    disabled = {"create-assignment": True} | dict.fromkeys(plugins, False)
    # A hub lets no page be framed, as nbgrader's own menu would need, so ours opens a new tab.
    url = os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "/") + "formgrader"
    link = {"text": "Formgrader", "url": url, "newBrowserTab": True}
    menu = {"id": "grading", "label": "Nbgrader", "items": [{"command": "help:open", "args": link}]}
    return {
        "jupyter_server_config.json": {
            "ServerApp": {
                "default_url": f"/lab/tree/{folder.name}/{course.START_PAGE}",
                "jpserver_extensions": {f"nbgrader.server_extensions.{part}": True},
                "kernel_websocket_connection_class": "coursekit.publish.sleep.Connection",
            },
            "MappingKernelManager": {"kernel_manager_class": "coursekit.publish.sleep.Kernel"},
            # On a TCP port, any account on the machine could listen to a kernel's output.
            "KernelManager": {"transport": "ipc"},
        },
        "labconfig/page_config.json": {
            "disabledExtensions": {f"@jupyter/nbgrader:{name}": disabled[name] for name in disabled}
        },
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/mainmenu-extension:plugin": {"menus": [menu] if teaches else []}
        },
        "nbgrader_config.json": {
            "CourseDirectory": {"course_id": COURSE_ID},
            "Exchange": {"root": exchange, "assignment_dir": str(folder / "assignments")},
        },
    }


if __name__ == "__main__":
    serve(*sys.argv[1:])
