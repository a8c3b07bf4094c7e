import asyncio
import re
import subprocess
import sys

import aiohttp

from bot.demo import demo_preview
from lmer_engine.paths import data_dir

LMER_BOT = [sys.executable, "-c", "from bot.cli import main; main()"]


def test_a_refusal_is_one_line_with_no_traceback():
    result = subprocess.run([*LMER_BOT, "run"], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert re.fullmatch(r"DISCORD_TOKEN is not set: .*lmer-bot demo.*\n", result.stderr)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *LMER_BOT[1:], "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "doctor" in result.stdout
    assert not re.findall(r"\| +(discord|numpy|pydantic|rich)$", result.stderr, re.MULTILINE)


async def test_the_demo_opens_on_a_reading_and_leaves_the_real_data_alone():
    real_data = data_dir()
    async with demo_preview() as preview:
        assert "Sad or low" in preview.channel.last_message.embeds[0].title
        demo_data = data_dir()
    assert not real_data.exists()
    assert not demo_data.exists()


async def test_the_demo_serves_its_page_and_stops_cleanly_on_sigterm():
    process = await asyncio.create_subprocess_exec(
        *LMER_BOT, "demo", "--no-browser", stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        [url] = re.findall(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())
        async with aiohttp.ClientSession() as browser, browser.get(url) as page:
            assert page.status == 200
    finally:
        process.terminate()
        _, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
