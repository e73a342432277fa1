"""Long-lived processes that run jobs. One that crashes or hangs costs only the job it was on."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from .job import Job, Result
from .wire import Request, read_reply

CHECK_BATCH = 64


class JobError(Exception):
    """The driver refused the job, crashed on it or did not finish it in time."""


class Runner:
    """Starts its process when first needed. Not for use from several threads at once."""

    def __init__(self, command: Sequence[str | Path], environment: Mapping[str, str]) -> None:
        self.timeout = 120.0  # Seconds for one job.
        self._command = command
        self._environment = {**os.environ, **environment}
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Job) -> Result:
        request = Request(job)
        _, memory = self._exchange(request)
        return request.result(job, memory)

    def process_id(self) -> int:
        return (self._process or self._start()).pid

    def _check(self, shaders: Sequence[object]) -> list[str]:
        """Compiles each shader on its own and returns its errors, or "" if it has none."""

        def check_all(batch: Sequence[object]) -> list[str]:
            try:
                reply, _ = self._exchange(Request({"check": batch}))
            except JobError as error:
                if len(batch) == 1:
                    return [str(error)]
                return check_all(batch[: len(batch) // 2]) + check_all(batch[len(batch) // 2 :])
            return list(reply["messages"])

        starts = range(0, len(shaders), CHECK_BATCH)
        return [text for start in starts for text in check_all(shaders[start:][:CHECK_BATCH])]

    def close(self) -> None:
        if self._process:
            self._stop(self._process)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _exchange(self, request: Request) -> tuple[dict[str, Any], bytes]:
        process = self._process or self._start()
        self._socket.settimeout(self.timeout)
        try:
            self._socket.sendall(request.message())
            reply, memory = read_reply(self._replies)
        except TimeoutError:
            self._stop(process)
            raise JobError(f"no result after {self.timeout} s") from None
        except (EOFError, ConnectionError):
            status = process.wait()
            raise JobError(
                f"the runner ended with status {status}\n{self._stop(process)}"
            ) from None
        if reply.get("error"):
            raise JobError(reply["error"])
        return reply, memory

    def _start(self) -> subprocess.Popen[bytes]:
        # Drivers print to standard output, so both directions use a socket on standard input.
        self._socket, theirs = socket.socketpair()
        self._replies = self._socket.makefile("rb")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by _stop)
        with theirs:
            self._process = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stdout=self._log,
                stderr=self._log,
                env=self._environment,
            )
        return self._process

    def _stop(self, process: subprocess.Popen[bytes]) -> str:
        """Ends the process and returns the last of what it printed."""
        process.kill()
        process.wait()
        self._process = None
        with self._socket, self._replies, self._log:
            self._log.seek(0)
            return self._log.read()[-2000:].decode(errors="replace")
