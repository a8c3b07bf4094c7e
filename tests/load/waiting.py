import asyncio
import threading
from contextlib import contextmanager


async def until(is_so):
    async with asyncio.timeout(30):
        while not is_so():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@contextmanager
def held(monkeypatch, engine, method):
    """Calls of one of the engine's methods wait until the event is set, or the block ends."""
    released, real = threading.Event(), getattr(type(engine), method)
    monkeypatch.setattr(
        type(engine), method, lambda *args, **named: released.wait(60) and real(*args, **named)
    )
    try:
        yield released
    finally:
        released.set()
