"""Getting the lyric out of an upload or a chat message."""

from pathlib import PurePosixPath

import aiohttp
import discord

from bot.client import LmerBot
from bot.replies.quoting import excerpt
from lmer_engine import LmerError
from lmer_engine.files import MAX_UPLOAD_BYTES, decode_text

LyricSource = str | discord.Attachment

# Discord gives some of these no content type, or one that is not text/*.
_LYRIC_SUFFIXES = {".txt", ".lrc", ".srt", ".vtt", ".cho", ".chopro", ".crd"}


def source_in(message: discord.Message) -> LyricSource:
    """A text file (as a long paste arrives), else the words, else an embed's. Forwards count."""
    parts: list[discord.Message | discord.MessageSnapshot] = [*message.message_snapshots, message]
    sources: list[LyricSource | None] = [
        *(file for part in parts for file in part.attachments if _looks_like_text(file)),
        *(part.content for part in parts),
        *(embed.description for part in parts for embed in part.embeds),
    ]
    if source := next(filter(None, sources), None):
        return source
    raise LmerError("That message has no words to read. Pick one with lyrics or a text file.")


def check_size(source: LyricSource) -> None:
    """Refuse a big upload from the size that Discord states, before any of it is downloaded."""
    if isinstance(source, discord.Attachment) and source.size > MAX_UPLOAD_BYTES:
        raise LmerError(
            f"{_name(source)} is over {MAX_UPLOAD_BYTES // 1024} KB, too big for one lyric. "
            "Upload a text file that holds one song."
        )


async def text_of(source: LyricSource, bot: LmerBot) -> str:
    if isinstance(source, str):
        return source
    try:
        data = await source.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise LmerError(f"Discord would not give me {_name(source)}. Upload it again.") from error
    return await bot.compute(lambda: decode_text(data, _name(source)))


def _name(file: discord.Attachment) -> str:
    return excerpt(file.filename, limit=60)


def _looks_like_text(file: discord.Attachment) -> bool:
    suffix = PurePosixPath(file.filename).suffix.lower()
    return suffix in _LYRIC_SUFFIXES or (file.content_type or "").startswith("text/")
