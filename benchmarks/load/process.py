"""The bot in a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

TOKEN = "made.up.token"
LOG_FILE = "bot.log"

_CHECKOUT = Path(__file__).parents[2]


class BotProcess:
    """Its memory and CPU time are read from /proc, so they need Linux."""

    def __init__(self, process):
        self.process = process
        self._proc = Path(f"/proc/{process.pid}")

    def megabytes(self, field="VmRSS"):
        status = dict(
            line.split(":", 1) for line in (self._proc / "status").read_text().splitlines()
        )
        return round(int(status[field].split()[0]) / 1024, 1)

    def cpu_seconds(self):
        user, system = (self._proc / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()


async def start_bot(discord, folder):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LMER_")}
    settings = {"DISCORD_TOKEN": TOKEN, "LMER_DATA_DIR": str(folder / "data")}
    settings |= {"LMER_LRCLIB_URL": "", "LMER_METRICS_PORT": "0"}
    discord.gateway.ready.clear()
    with (folder / LOG_FILE).open("ab") as log:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.load.child", str(discord.server.port)),
            cwd=_CHECKOUT,
            env=inherited | settings,
            stderr=log,
        )


@asynccontextmanager
async def running_bot(discord, folder):
    """A bot that has connected. It is killed at the end."""
    bot = BotProcess(await start_bot(discord, folder))
    ready = asyncio.create_task(discord.gateway.ready.wait())
    exited = asyncio.create_task(bot.process.wait())
    try:
        await asyncio.wait([ready, exited], timeout=120, return_when=asyncio.FIRST_COMPLETED)
        if not ready.done():
            raise RuntimeError(f"The bot did not start:\n{(folder / LOG_FILE).read_text()[-2000:]}")
        yield bot
    finally:
        ready.cancel()
        await bot.kill()
