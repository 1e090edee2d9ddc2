"""A hub's kernel in the moments when it is neither asleep nor awake."""

import asyncio

import pytest
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0)


async def shut_down_while(moment, folder):
    kernels = AsyncMappingKernelManager(
        kernel_manager_class="coursekit.publish.sleep.Kernel", connection_dir=str(folder)
    )
    try:
        name, *others = [await kernels.start_kernel() for _ in range(3)]
        left = kernels.get_kernel(name)
        client = left.client()  # until someone talks to it, a kernel counts as starting
        client.start_channels()
        while left.execution_state != "idle":
            await client.kernel_info(reply=True, timeout=60)
            await asyncio.sleep(0.1)
        client.stop_channels()
        await until(lambda: left.asleep)
        if moment == "waking":
            await until(lambda: not left.turn.locked())
            asyncio.ensure_future(wake(left))
            await until(left.turn.locked)
        await kernels.shutdown_kernel(name)
        assert kernels.list_kernel_ids() == others
        assert not left.has_kernel
    finally:
        await kernels.shutdown_all(now=True)


async def wake(kernel):
    async with kernel.turn:
        await kernel.get_ready_to_run()


@pytest.mark.parametrize("moment", ["falling asleep", "waking"])
def test_it_can_be_shut_down(moment, tmp_path):
    asyncio.run(shut_down_while(moment, tmp_path))
