"""Finding, running and talking to `broadside serve`."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, cast

from ._errors import BinaryNotFoundError, FormatError, RequestError, ServerError
from ._frame import HEADER_SIZE, Format

StrPath = str | os.PathLike[str]

REQUEST = Format("request", b"BSRQ", max_size=1 << 20)
# A pipe does not damage bytes, and checking a batch's would take a twentieth of a step.
REPLY = Format("reply", b"BSRP", max_size=1 << 30, verified=False)

# A Checkpoint reaches the server through a temporary file of this name, which would mean nothing to the user.
TEMPORARY_MODEL = "broadside-in-memory.msgpack"

_EXIT_SECONDS = 5
_INSTALL = "go install github.com/broadside/broadside/cmd/broadside@latest"


def find_binary(binary: StrPath | None = None) -> str:
    """Return the program named by the argument, else by BROADSIDE_BIN, else `broadside`.

    A bare name is looked for on PATH, and then beside the Python interpreter.
    """
    # Not through Path, which would turn ./tower into a bare name.
    name = os.path.expanduser(binary or os.environ.get("BROADSIDE_BIN") or "broadside")  # noqa: PTH111
    if isinstance(binary, os.PathLike) and Path(name).is_file():
        name = str(Path(name).absolute())
    found = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
    if found is None:
        raise BinaryNotFoundError(
            f"cannot find the program {name!r}. Install it with\n    {_INSTALL}\n"
            "and put Go's bin folder (usually ~/go/bin) on PATH, "
            "or give the program's path in BROADSIDE_BIN or as binary=."
        )
    return str(Path(found).absolute())


def _widen(pipe: IO[bytes]) -> None:
    """Let a large batch's reply cross a pipe in one go, if the system has the room."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 18)


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    if os.getpid() != owner:  # a forked child must leave its parent's server alone
        return
    try:
        # A forked child may hold the pipe open, so the end of input is not enough.
        process.communicate(REQUEST.pack({"op": "close"}), timeout=_EXIT_SECONDS)
    except (subprocess.TimeoutExpired, OSError):
        process.kill()
        process.wait()
    for stream in (process.stdin, process.stdout, log):
        with contextlib.suppress(OSError):
            cast(IO[bytes], stream).close()


class Server:
    """A server process, which ends on close, on garbage collection or with the interpreter."""

    def __init__(self, binary: StrPath | None = None) -> None:
        self._binary = find_binary(binary)
        # A file, unlike a pipe, cannot fill up and stall the server.
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._log_read = 0
        self._shown: set[str] = set()
        try:
            self.process = subprocess.Popen(
                [self._binary, "serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                # Ctrl-C is for Python to handle, and must not cost the games.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self._log.close()
            raise ServerError(f"cannot run {self._binary}: {error}") from error
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(io.BufferedReader, self.process.stdout)
        _widen(self._replies)
        self._owner = os.getpid()
        self._stop = weakref.finalize(self, _stop, self.process, self._log, self._owner)
        self._ending = "the environment is closed"
        self._reply_owed = False
        self._in_message = False
        # It turns a question into actions. If it raises, the next request tells the server to stop waiting.
        self.answerer: Callable[[dict[str, Any]], bytes] | None = None

    @property
    def usable(self) -> bool:
        return self._stop.alive and os.getpid() == self._owner and not self._in_message

    def request(self, op: str, **fields: Any) -> dict[str, Any]:
        """Send a request without its fields that are None, answer any questions, and return the reply."""
        reply = self._exchange(op, fields)
        while "ask" in reply and self.answerer is not None:
            reply = self._exchange("answer", {"actions": self.answerer(reply)})
        return reply

    def _exchange(self, op: str, fields: dict[str, Any]) -> dict[str, Any]:
        message = REQUEST.pack({"op": op} | {k: v for k, v in fields.items() if v is not None})
        if os.getpid() != self._owner:
            raise ServerError("an environment cannot be shared by a fork: make one in each process")
        if self._in_message:
            self._end("an interrupt cut a message to or from the server short: make a new environment")
        if not self._stop.alive:
            raise ServerError(self._ending)
        try:
            if self._reply_owed:  # an interrupt came while the server was thinking
                self._receive()
            self._send(message)
            reply = self._receive()
        except (OSError, EOFError, FormatError) as error:
            self._end(self._explain(error))
            raise ServerError(self._ending) from None
        if "error" in reply:
            too_old = "unknown op" in reply["error"] or "unknown field" in reply["error"]
            hint = f"; {self._binary} may be older than this package" if too_old else ""
            raise RequestError(reply["error"] + hint)
        return reply

    def show_log(self) -> None:
        """Pass on what the server has newly said, such as which model it picked."""
        for line in self._new_log():
            if line not in self._shown and TEMPORARY_MODEL not in line:
                self._shown.add(line)
                print(f"broadside: {line}", file=sys.stderr)

    def close(self) -> None:
        self._stop()

    def _send(self, message: bytes) -> None:
        self._in_message = True
        self._requests.write(message)
        self._requests.flush()
        self._reply_owed, self._in_message = True, False

    def _receive(self) -> dict[str, Any]:
        start = self._replies.peek(1)  # waiting here takes nothing, so it is safe to interrupt
        if not start:
            raise EOFError
        REPLY.check_magic(start)  # another program may never send a whole header
        self._in_message = True
        header = self._replies.read(HEADER_SIZE)
        body = self._replies.read(REPLY.body_size(header))
        self._reply_owed, self._in_message = False, False
        return REPLY.unpack(header, body)

    def _new_log(self) -> list[str]:
        self._log.seek(self._log_read)
        data = self._log.read()
        self._log_read += len(data)
        return data.decode(errors="replace").splitlines()

    def _explain(self, error: Exception) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout=1)
        status = self.process.returncode
        causes = [str(error)] if isinstance(error, FormatError) else []
        if status is not None:
            causes.append(
                f"it was killed by signal {-status}" if status < 0 else f"it exited with status {status}"
            )
        summary = (
            f"the server ({self._binary} serve) has failed: {'; '.join(causes) or 'it closed its pipes'}"
        )
        return "\n".join([summary, *self._new_log()[:20]])

    def _end(self, why: str) -> None:
        if self._stop.alive:
            self._ending = why
            self.process.kill()
            self.close()


def ask_once(binary: StrPath | None, op: str, **fields: Any) -> dict[str, Any]:
    with contextlib.closing(Server(binary)) as server:
        return server.request(op, **fields)
