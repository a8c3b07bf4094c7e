import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from lmer_engine import LmerError
from lmer_engine.library.own import cluster
from lmer_engine.library.own.scanning import remove
from tests.library.collection import contents, files, put_table

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def unused_address():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return f"tcp://127.0.0.1:{free.getsockname()[1]}"


@pytest.fixture
def dask(tmp_path):
    """Starts one of Dask's own programs."""
    with ExitStack() as started:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments]
            process = subprocess.Popen(
                [*command, *LOOPBACK], cwd=tmp_path, stderr=subprocess.DEVNULL
            )
            started.enter_context(process)
            started.callback(process.kill)
            return process

        yield start


def test_a_cluster_through_the_loss_of_a_worker_and_then_its_scheduler(dask, music, add):
    address = unused_address()
    scheduler = dask("scheduler", "--port", address.rpartition(":")[2])
    workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    table = put_table(music / "songs.jsonl", range(300))
    add(table)
    locally = contents()
    remove(table)
    with distributed.Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)

    def killing(process):
        return lambda step: step.analysed and process.kill()

    assert add(table, scheduler=address, watch=killing(workers[0])).analysed == 300
    assert workers[0].wait(5) < 0
    assert contents() == locally

    with (
        pytest.raises(LmerError, match="A worker has another version"),
        cluster.cluster_workers(address, "another"),
    ):
        pass

    remove(table)
    with pytest.raises(LmerError, match="what was read is kept"):
        add(table, scheduler=address, watch=killing(scheduler))
    assert 0 < len(files()) < 300


@pytest.mark.parametrize("spoil", [str, lambda whole: whole.rpartition(":")[0], "x{}".format])
def test_a_dead_or_misspelt_address(music, add, monkeypatch, spoil):
    monkeypatch.setattr(cluster, "CONNECTING", 0.2)
    with pytest.raises(LmerError, match="No Dask scheduler answers"):
        add(music, scheduler=spoil(unused_address()))


def test_a_port_that_is_not_a_scheduler(music, add, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECTING", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(LmerError, match="No Dask scheduler answers"),
    ):
        add(music, scheduler=f"127.0.0.1:{silent.getsockname()[1]}")


def test_without_the_extra(music, add, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(LmerError, match=r"\[cluster\]"):
        add(music, scheduler=unused_address())
