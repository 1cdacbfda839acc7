"""A peer in a process of its own, since the peers bundle clashing copies of TBB and Embree."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pkgutil import resolve_name
from unittest.mock import patch

from peers.frame import Frame, Renderer

_peer: Renderer  # Set in the child alone.


def _load(class_path: str, *arguments: object) -> list[str]:
    global _peer
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Standard output is for the table.
    _peer = resolve_name(class_path)(*arguments)
    return _peer.caveats


def _render(spp: int, seed: int) -> Frame:
    return _peer.render(spp, seed)


class Worker:
    """The process keeps its scene, and sleeps between renders."""

    def __init__(
        self, cleanup: ExitStack, class_path: str, *arguments: object, **environment: str
    ) -> None:
        self.process = cleanup.enter_context(
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        )
        with patch.dict(os.environ, environment):
            pid = self.process.submit(os.getpid).result()
        cleanup.callback(os.kill, pid, signal.SIGKILL)  # Left to exit, a peer now and then hangs.
        self.caveats = self.process.submit(_load, class_path, *arguments).result()

    def render(self, spp: int, seed: int) -> Frame:
        return self.process.submit(_render, spp, seed).result()
