import gc
import os
import signal
import subprocess
import sys

import pytest

import broadside
from broadside._server import REQUEST, Server

posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals, fork or a shell")


def test_a_missing_binary_says_how_to_install_it(monkeypatch, tmp_path):
    binary = broadside.find_binary()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.delenv("BROADSIDE_BIN", raising=False)
    with pytest.raises(broadside.BinaryNotFoundError, match="go install"):
        broadside.Env()
    assert broadside.describe("shadows", binary=binary).players == 1
    monkeypatch.setenv("BROADSIDE_BIN", binary)
    assert broadside.describe("caribbean").players == 2
    with pytest.raises(broadside.BinaryNotFoundError, match="elsewhere"):
        broadside.describe(binary=tmp_path / "elsewhere")


@posix
@pytest.mark.parametrize(
    ("script", "message"),
    [("echo broken >&2; exit 2", "status 2\nbroken"), ("echo hi; exec sleep 60", "not a Broadside reply")],
)
def test_another_program_is_noticed(tmp_path, script, message):
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    with pytest.raises(broadside.ServerError, match=message):
        broadside.describe(binary=program)


@pytest.mark.parametrize("already_gone", [False, True])
def test_a_dead_server_raises_every_time(closing, already_gone):
    env = closing(broadside.Env())
    env.reset(seed=0)
    env.batch._server.process.kill()
    if already_gone:
        env.batch._server.process.wait()
    for _ in range(2):
        with pytest.raises(broadside.ServerError, match="has failed"):
            env.step([0, 0, 0])


def test_closing_and_collecting_end_the_server():
    closed, dropped = broadside.Env(), broadside.Env()
    processes = [env.batch._server.process for env in (closed, dropped)]
    closed.close()
    closed.close()
    del dropped
    gc.collect()
    assert [process.returncode for process in processes] == [0, 0]
    with pytest.raises(broadside.ServerError, match="closed"):
        closed.reset()


def test_exiting_without_closing_is_quiet():
    code = "import broadside; a, b = broadside.Env(), broadside.VectorEnv(num_envs=2)"
    done = subprocess.run([sys.executable, "-X", "dev", "-c", code], capture_output=True, check=True)
    assert done.stderr == b""


def test_an_oversized_request_costs_no_game(closing):
    server = closing(Server())
    server.request("open", games=1)
    before = server.request("observe")
    with pytest.raises(broadside.RequestError, match="too large"):
        server.request("step", actions=bytes(REQUEST.max_size + 4))
    assert server.request("observe") == before


@posix
def test_an_interrupt_while_waiting_costs_no_game(closing):
    batch = closing(broadside.Batch("shadows"))
    process = batch._server.process
    process.send_signal(signal.SIGSTOP)
    os.waitpid(process.pid, os.WUNTRACED)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.5)
        with pytest.raises(KeyboardInterrupt):
            batch.reset([7])
    finally:
        signal.signal(signal.SIGALRM, handler)
        process.send_signal(signal.SIGCONT)
    assert "jumps left" in batch.text()
    assert batch.observe().seeds().tolist() == [7]


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_leaves_the_parents_server_alone(closing):
    batch = closing(broadside.Batch())
    if (child := os.fork()) == 0:
        try:
            batch.observe()
        except broadside.ServerError:
            batch.close()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert batch.observe().turns().tolist() == [0]
