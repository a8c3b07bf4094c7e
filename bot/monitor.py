"""The HTTP server for Prometheus and the health check.

It runs on the bot's own loop, so a bot that has frozen fails the check too.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.client import LmerBot
from bot.logs import summary_of

log = logging.getLogger(__name__)


async def _figures(_: web.Request) -> web.Response:
    return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})


@asynccontextmanager
async def monitoring(bot: LmerBot) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        status = "stopping" if bot.gate.is_closing else "ok" if bot.is_connected else "connecting"
        return web.json_response({"status": status}, status=200 if status == "ok" else 503)

    metrics.SERVERS.set_function(lambda: len(bot.guilds))
    metrics.CONNECTED.set_function(lambda: bot.is_connected)
    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", _figures)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    host, port = bot.settings.metrics_host, bot.settings.metrics_port
    try:
        if port:
            await web.TCPSite(runner, host, port).start()
    except OSError as error:
        log.warning(
            "Running without metrics or a health check: %s. "
            "Change LMER_METRICS_HOST or LMER_METRICS_PORT.",
            summary_of(error),
        )
    try:
        yield
    finally:
        await runner.cleanup()
