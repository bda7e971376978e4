"""Extraction in long-lived child processes, each killed and replaced when it overruns.

The children are started as plain programs. `multiprocessing` would import the parent's main
module, and Django with it, and would leave them behind if the parent were killed.
"""

import gc
import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from queue import Empty, LifoQueue

from verification.engine.images.page_images import archive_of
from verification.engine.images.picture import Picture, PixelsError
from verification.engine.memory import has_grown_by, release_memory
from verification.engine.retrieval.formats import is_image
from verification.engine.retrieval.results import Article, Download, PageStatus, Scanned, Unreadable

MEMORY_BYTES = 1024**3
_SPARE_BYTES = 30_000_000  # a process may keep for the next page
_START_SECONDS = 60.0
_PASSED_ON = ("LD_", "PYTHONHOME", "TESSDATA_PREFIX")
# Each thread would reserve memory of its own, and on many cores those alone would fill the limit.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_THREAD_LIMIT": "1", "MALLOC_ARENA_MAX": "1"}


class Extractors:
    """A fixed number of processes, shared by any number of threads."""

    def __init__(self, count: int) -> None:
        self._all = [_Process() for _ in range(count)]
        self._idle: LifoQueue[_Process] = LifoQueue()
        for process in self._all:
            self._idle.put(process)

    def extract(self, download: Download, seconds: float, patience: float) -> Article:
        """Extract within `seconds`, after waiting up to `patience` for a free process."""
        article = self.read(download, seconds, patience, pixels=False)
        assert isinstance(article, Article)
        return article

    def read(
        self, download: Download, seconds: float, patience: float, pixels: bool = True
    ) -> Article | Picture | Scanned:
        """The same, but images and scans are read too."""
        try:
            process = self._idle.get(timeout=max(patience, 0))
        except Empty:
            raise Unreadable(PageStatus.TIMED_OUT) from None
        try:
            return process.read(download, seconds, pixels)
        finally:
            self._idle.put(process)

    def warm(self) -> None:
        """Start the idle processes, which then load their libraries in the background."""
        idle = []
        with suppress(Empty):
            while True:
                idle.append(self._idle.get_nowait())
        try:
            for process in idle:
                process.start()
        finally:
            for process in idle:
                self._idle.put(process)

    def close(self) -> None:
        for process in self._all:
            process.stop()


class _Process:
    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._ready = False

    def start(self) -> Connection:
        if self._running and self._running[0].poll() is not None:
            self.stop()
        if not self._running:
            ours, theirs = Pipe()
            with theirs:
                child = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    # They parse strangers' files, so they are handed none of our secrets.
                    env={"PYTHONPATH": os.pathsep.join(sys.path), **_ONE_THREAD}
                    | {k: v for k, v in os.environ.items() if k.startswith(_PASSED_ON)},
                )
            self._running, self._ready = (child, ours), False
        return self._running[1]

    def stop(self) -> None:
        running, self._running = self._running, None
        if running:
            child, pipe = running
            child.kill()
            child.wait()
            pipe.close()

    def read(self, download: Download, seconds: float, pixels: bool) -> Article | Picture | Scanned:
        pipe = self.start()
        try:
            if not self._ready:
                self._ready = bool(_receive(pipe, _START_SECONDS))
            pipe.send((download, seconds, pixels))
            answer = _receive(pipe, seconds)
        except (EOFError, OSError) as error:
            self.stop()
            late = isinstance(error, TimeoutError)
            raise Unreadable(PageStatus.TIMED_OUT if late else PageStatus.UNREADABLE) from None
        except BaseException:
            self.stop()  # or its late answer would be taken for the next page's
            raise
        if isinstance(answer, Article | Picture | Scanned):
            return answer
        raise Unreadable(PageStatus(str(answer)))


def _receive(pipe: Connection, seconds: float) -> object:
    if not pipe.poll(seconds):
        raise TimeoutError
    return pipe.recv()


def _answer(download: Download, pixels: bool) -> Article | Picture | Scanned | PageStatus:
    from verification.engine.retrieval.extraction import extract

    body, today, copies = download.body, download.fetched_at.date(), dict[int, bytes]()
    try:
        if pixels and is_image(body):
            from verification.engine.images.files import read_image

            return read_image(body)
        scans = copies if pixels else None
        article = extract(body, download.content_type, download.url, today, scans)
    except PixelsError as error:
        return PageStatus(error.problem)
    except Unreadable as error:
        return Scanned(archive_of(copies), error.status) if copies else error.status
    except MemoryError:
        return PageStatus.TOO_LARGE
    return Scanned(archive_of(copies), article) if article.from_pixels else article


def _answer_in_time(download: Download, seconds: float, pixels: bool) -> object:
    signal.alarm(int(seconds) + 2)  # in case no parent is left to end a runaway parse
    answer = _answer(download, pixels)
    signal.alarm(0)
    return answer


def _serve(pipe: Connection) -> None:
    """The child's side: answer until the parent goes away."""
    import_module("verification.engine.retrieval.extraction")  # before any deadline runs
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    with suppress(ValueError, OSError):  # already under a lower cap, or a system without this one
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    gc.set_threshold(50_000)  # a page's boxes all live until it is done, so early sweeps are wasted
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        pipe.send(True)
        while True:
            pipe.send(_answer_in_time(*pipe.recv()))
            if has_grown_by(_SPARE_BYTES):
                gc.collect()
                release_memory()


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
