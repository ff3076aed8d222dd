"""A process for work that may be slow, hang or crash. A thread could not be stopped."""

import atexit
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from ruleglass.core.errors import InputError


class Result(NamedTuple):
    value: Any = None
    error: str | None = None
    crashed: bool = False


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _serve(jobs: Connection, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        try:
            job = jobs.recv_bytes()
        except EOFError:
            return
        try:
            function, arguments = pickle.loads(job)
            answer = pickle.dumps(Result(function(*arguments)))
        except InputError as error:
            answer = pickle.dumps(Result(error=str(error)))
        except Exception as error:
            answer = pickle.dumps(Result(error=f"{type(error).__name__}: {error}"))
        results.send_bytes(answer)


class Worker:
    """Runs one job at a time. It starts on first use, and again after it is stopped."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._jobs: Any = None
        self._results: Any = None
        self._started: float | None = None

    @property
    def is_busy(self) -> bool:
        return self._started is not None

    @property
    def seconds_busy(self) -> float:
        return 0 if self._started is None else time.monotonic() - self._started

    def start(self, function: Callable[..., object], *arguments: object) -> None:
        """Begin a job, abandoning the one under way. All that crosses must pickle."""
        job = pickle.dumps((function, arguments))
        if self.is_busy:
            self.stop()
        if self._process is None:
            self._launch()
        self._started = time.monotonic()
        # A full pipe would block the window while the process is still starting.
        threading.Thread(target=_send, args=(self._jobs, job), daemon=True).start()

    def _launch(self) -> None:
        context = multiprocessing.get_context("spawn")
        their_jobs, self._jobs = context.Pipe(duplex=False)
        self._results, their_results = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(their_jobs, their_results))
        self._process.start()
        their_jobs.close()
        their_results.close()
        atexit.register(self.stop)

    def poll(self) -> Result | None:
        """The job's result, once it has one."""
        if not self.is_busy:
            return None
        try:
            if not self._results.poll():
                return None
            answer = self._results.recv_bytes()
        except (EOFError, OSError):
            return Result(error=_cause_of_death(self.stop()), crashed=True)
        self._started = None
        try:
            result: Result = pickle.loads(answer)
        except Exception as error:
            return Result(error=f"its answer holds a value that is not plain data ({error})")
        return result

    def stop(self) -> int | None:
        """Kill the process. Returns its exit status."""
        process, self._process, self._started = self._process, None, None
        if process is None:
            return None
        atexit.unregister(self.stop)
        process.kill()
        process.join()
        return process.exitcode


def _cause_of_death(status: int | None) -> str:
    if status is not None and -status in signal.valid_signals():
        return f"its process crashed ({signal.strsignal(-status)})"
    return f"its process ended with status {status}"


def _send(jobs: Connection, job: bytes) -> None:
    try:
        jobs.send_bytes(job)
    except OSError:
        return  # The process is gone, which `poll` reports.
