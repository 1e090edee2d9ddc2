"""Kernels that sleep, so that a student's memory on a hub does not grow with each notebook.

A kernel that the student has left saves its variables, and its process ends. The page stays
connected, and the next cell that it runs starts a new process behind the same sockets.
"""

# Jupyter annotates its asynchronous methods as plain ones.
# mypy: disable-error-code=override

import asyncio
import re
import time
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

AWAKE = 2  # a lesson and its exercises
QUIET_SECONDS = 2  # time for any cells that are queued to show themselves
RUNS_CODE = re.compile(rb'"msg_type": ?"(execute|complete|inspect)_request"')


class Kernel(ServerKernelManager):
    parent: Any  # the server's list of kernels

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.turn = asyncio.Lock()  # keeps messages in order, and from a process that is ending
        self.asleep = self.has_run = self.cannot_save = False
        self.used = self.heard = time.time()  # the student's last act, and the page's last message
        self.watch = asyncio.ensure_future(self.sleep_when_left())

    @property
    def variables(self) -> Path:
        return Path(self.connection_file).with_suffix(".variables")

    @property
    def ready(self) -> Any:
        """The server cannot stop a kernel that is not ready, so one that sleeps always is."""
        if not self.asleep:
            return super().ready
        (done := asyncio.Future[None]()).set_result(None)
        return done

    def is_left(self) -> bool:
        if self.asleep or self.cannot_save or self.execution_state != "idle":
            return False
        others = map(self.parent.get_kernel, self.parent.list_kernel_ids())
        quiet = time.time() - max(self.heard, self.last_activity.timestamp())
        return quiet > QUIET_SECONDS and sum(other.used > self.used for other in others) >= AWAKE

    async def sleep_when_left(self) -> None:
        while await asyncio.sleep(0.25, True):
            async with self.turn:
                if self.is_left():
                    self.cannot_save = self.has_run and not await self.call("save")
                    if not self.cannot_save:
                        self.asleep, self.has_run = True, False
                        await super().shutdown_kernel(now=True, restart=True)

    async def get_ready_to_run(self) -> None:
        self.used, self.has_run, self.cannot_save = time.time(), True, False
        if self.asleep:
            await super().restart_kernel(now=True)
            await self.call("restore")
            self.variables.unlink(missing_ok=True)
            await asyncio.sleep(0.2)  # ZeroMQ reconnects every 0.1 s, and drops output till then
            self.asleep = False

    async def call(self, function: str) -> bool:
        """Run a function of variables.py in the kernel, unseen, and say whether it worked."""
        module = "__import__('importlib').import_module('coursekit.publish.variables')"
        code = f"{module}.{function}(get_ipython(), {str(self.variables)!r})"
        client = self.client()
        try:
            client.execute(code, silent=True, stop_on_error=False)
            while not await client.shell_channel.msg_ready() and await super().is_alive():
                await asyncio.sleep(0.05)
            reply = (await client.get_shell_msg(timeout=1))["content"]
        except Empty:
            reply = {"status": "error", "evalue": "the kernel died"}
        finally:
            client.stop_channels()
        if reply["status"] != "ok":
            self.log.warning("Could not %s a notebook's variables: %s", function, reply["evalue"])
        return bool(reply["status"] == "ok")

    async def restart_kernel(self, now: bool = False, **kwargs: Any) -> None:
        async with self.turn:
            self.variables.unlink(missing_ok=True)
            await super().restart_kernel(now=now or self.asleep, **kwargs)
            self.asleep, self.has_run, self.used = False, False, time.time()

    async def shutdown_kernel(self, now: bool = False, restart: bool = False) -> None:
        self.watch.cancel()
        async with self.turn:
            self.variables.unlink(missing_ok=True)
            await super().shutdown_kernel(now=now or self.asleep, restart=restart)
            self.asleep = False

    async def interrupt_kernel(self) -> None:
        if not self.asleep:
            await super().interrupt_kernel()

    async def is_alive(self) -> bool:
        return self.asleep or await super().is_alive()


class Connection(ZMQChannelsWebsocketConnection):
    """A page's line to a kernel. Reconnecting wakes nothing, or a Wi-Fi fault would wake all."""

    async def prepare(self) -> None:
        async with self.kernel_manager.turn:
            self.kernel_manager.heard = time.time()
        await super().prepare()

    def nudge(self) -> asyncio.Future[None]:
        asleep = self.kernel_manager.asleep
        return asyncio.ensure_future(asyncio.sleep(0)) if asleep else super().nudge()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        asyncio.ensure_future(self.deliver(incoming_msg))

    async def deliver(self, message: Any) -> None:
        kernel, raw = self.kernel_manager, message.encode() if isinstance(message, str) else message
        async with kernel.turn:
            moves_slider = kernel.has_run and b'"comm_msg"' in raw and b"request_states" not in raw
            if moves_slider or RUNS_CODE.search(raw):
                await kernel.get_ready_to_run()
            kernel.heard = time.time()
            super().handle_incoming_message(message)
