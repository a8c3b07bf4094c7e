"""Retake reply.png from the demo, at phone width. Needs Playwright, and Chromium on the PATH."""

import asyncio
import shutil
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from bot.demo import demo_preview


async def retake() -> None:
    async with demo_preview() as preview:
        await preview.screenshot(
            Path(__file__).with_name("reply.png"), viewport=(390, 844), layout="message"
        )


if __name__ == "__main__":
    # simcord has no option for this, and would look for Playwright's own download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    asyncio.run(retake())
