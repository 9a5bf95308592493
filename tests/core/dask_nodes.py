"""A Dask cluster on the loopback interface, with a process for the scheduler and for each worker."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import time
from pathlib import Path

from distributed import Scheduler, Worker

LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
# Dask is imported once, and not by each process.
CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["pytest", "distributed", "distributed.http.scheduler.prometheus"])


class Nodes:
    def __init__(self, folder):
        self.folder, self.processes = folder, {}
        self.address = self._start(None, "missing")

    def add_worker(self, c45py="same", threads=1):
        """Its `c45py` may be the `same`, `missing`, or of a version that is named."""
        return self._start(self.address, c45py, threads)

    def kill(self, *addresses):
        for address in addresses:
            process = self.processes.pop(address)
            process.kill()
            process.join()

    def _start(self, *arguments):
        ours, theirs = CONTEXT.Pipe()
        process = CONTEXT.Process(target=_serve, args=(theirs, self.folder, *arguments), daemon=True)
        process.start()
        assert ours.poll(60)
        self.processes[address := ours.recv()] = process
        return address


def _serve(pipe, folder, scheduler, version, threads=1):
    async def serve():
        node = (
            Worker(scheduler, nthreads=threads, local_directory=folder, memory_limit=0, **LOOPBACK)
            if scheduler
            else Scheduler(port=0, **LOOPBACK)
        )
        async with node:
            pipe.send(node.address)
            await node.finished()

    logging.disable()
    if version == "missing":
        sys.modules["c45py"] = None
    elif version != "same":
        import c45py

        c45py.__version__ = version
    asyncio.run(serve())


class Counted:
    """Leaves a line in a file each time that it is unpickled, and each time that tasks are prepared from it."""

    def __init__(self, path):
        self.path = Path(path)

    def __setstate__(self, state):
        vars(self).update(state)
        self.log("loaded")

    def log(self, event):
        with self.path.open("a") as file:
            print(event, os.getpid(), file=file)


def prepare_pids(counted, jobs):
    counted.log("prepared")
    return lambda item: time.sleep(0.01) or (item, os.getpid())


def prepare_death(shared, jobs):
    return lambda item: os.kill(os.getpid(), signal.SIGKILL) if item else None
