"""``lmer-bot run``, pointed at a port on loopback. The bot itself has no setting for that."""

import sys

import discord
import yarl

from bot.cli import main


def point_at(port, change=setattr):
    change(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api")
    change(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/"))


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    sys.argv = ["lmer-bot", "run"]
    main()
