"""Workers on a Dask cluster. They are sent lyrics, so they need not share the user's disk."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import TimeoutError as NoAnswerError

from joblib import parallel_config
from joblib._dask import DaskDistributedBackend

from lmer_engine.errors import LmerError
from lmer_engine.library.own.measuring import measure
from lmer_engine.library.own.workers import Workers, joined

# In seconds.
CONNECTING = 5
WAITING_FOR_A_WORKER = 10
WAITING_FOR_AN_ANSWER = 120


class _Backend(DaskDistributedBackend):  # type: ignore[misc]
    def effective_n_jobs(self, n_jobs: int) -> int:
        # Told of one thread, joblib would do the work here and leave the cluster idle.
        return max(2, sum(self.client.nthreads().values()))


async def _greet(address: str) -> None:
    """A client hangs on half an address, and on a port that is not Dask's, such as its web page.

    What such a port sends is taken for a message's length, which can raise MemoryError.
    """
    from distributed import Security
    from distributed.comm import connect

    async with asyncio.timeout(CONNECTING):
        line = await connect(address, **Security().get_connection_args("client"))
        await line.close()


@contextmanager
def cluster_workers(address: str, vector_version: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError as error:
        raise LmerError(
            "--scheduler needs Dask. Install lmer's cluster extra: pip install '.[cluster]'."
        ) from error
    try:
        with ThreadPoolExecutor(1) as thread:  # The caller may have an event loop of its own.
            thread.submit(asyncio.run, _greet(address)).result()
        client = Client(address, timeout=CONNECTING, set_as_default=False)
    except (OSError, ValueError, MemoryError) as error:
        raise LmerError(
            f"No Dask scheduler answers at {address}. Check the address, such as tcp://HOST:8786."
        ) from error
    try:
        client.wait_for_workers(1, timeout=WAITING_FOR_A_WORKER)
        try:
            # joblib would wait in vain for a task that the cluster cannot even unpack.
            client.run(measure, [], vector_version)
            client.submit(measure, [], vector_version, pure=False).result(WAITING_FOR_AN_ANSWER)
        except (ImportError, RuntimeError) as error:
            raise LmerError(
                f"The cluster at {address} cannot run lmer. Install this release, with the "
                "cluster extra, on its scheduler and on every worker."
            ) from error
        with (
            parallel_config(_Backend(client=client)),
            joined(-1, vector_version, timeout=WAITING_FOR_AN_ANSWER) as workers,
        ):
            yield workers
    except (OSError, CancelledError, NoAnswerError) as error:
        raise LmerError(
            f"The cluster at {address} has no worker that answers. Start `dask worker {address}` "
            "where lmer is installed, then run the same command: what was read is kept."
        ) from error
    finally:
        client.close(timeout=CONNECTING)
