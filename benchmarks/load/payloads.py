"""What Discord sends, in the shapes that its documentation gives."""

import itertools
from dataclasses import dataclass

from discord.utils import time_snowflake, utcnow

COMMAND, CONTROL, AUTOCOMPLETE, FORM = 2, 3, 4, 5
APPLICATION_ID = "900000000000000001"

_JOINED = "2024-05-01T12:00:00+00:00"
_counter = itertools.count()


@dataclass(frozen=True)
class Member:
    """A user in a server, each given by a small number. A server's number decides its shard."""

    user: int = 1
    server: int = 1

    @property
    def user_id(self):
        return 7 * 10**17 + self.user


def snowflake():
    return str(time_snowflake(utcnow()) + next(_counter) % 2**22)


def server_id(server, part=0):
    """The id of a server, or of a channel, role or emoji in it."""
    return str((2**37 + server) << 22 | part)


def user(user_id):
    return {"id": str(user_id), "username": "someone", "discriminator": "0", "avatar": None}


def bot_user():
    return user(APPLICATION_ID) | {"username": "lmer", "bot": True}


def application(application_id):
    return {
        "id": application_id,
        "name": "lmer",
        "description": "",
        "icon": None,
        "flags": 0,
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "",
        "owner": user(8 * 10**17),
    }


def member(person):
    return {"user": person, "roles": [], "joined_at": _JOINED, "flags": 0, "permissions": "0"}


def channel(server, number=0):
    overwrites = [
        {"id": server_id(server, 1000 + role), "type": 0, "allow": "1024", "deny": "2048"}
        for role in range(3)
    ]
    return {
        "id": server_id(server, 1 + number),
        "type": 0,
        "guild_id": server_id(server),
        "name": f"channel-{number}",
        "topic": f"What channel {number} is for, in a line.",
        "position": number,
        "nsfw": False,
        "permission_overwrites": overwrites,
    }


def guild(server):
    """A middling community, with 40 channels, 25 roles and 30 emojis."""
    roles = [
        {"id": server_id(server, 1000 + number), "name": f"Role {number}", "position": number}
        | {"permissions": "104324673", "colors": {"primary_color": 3447003}}
        for number in range(25)
    ]
    emojis = [
        {"id": server_id(server, 2000 + number), "name": f"emoji{number}"} for number in range(30)
    ]
    return {
        "id": server_id(server),
        "name": f"Server {server}",
        "unavailable": False,
        "member_count": 500,
        "members": [member(bot_user())],
        "roles": roles,
        "emojis": emojis,
        "channels": [channel(server, number) for number in range(40)],
    }


def message(content, who):
    """A message of the bot's, from the body of the request that made it."""
    return {
        "id": snowflake(),
        "channel_id": server_id(who.server, 1),
        "type": 20,
        "author": bot_user(),
        "timestamp": _JOINED,
        "attachments": [],
        **{part: content.get(part) or [] for part in ("embeds", "components")},
        "content": content.get("content") or "",
        "interaction_metadata": {
            "id": snowflake(),
            "type": COMMAND,
            "user": user(who.user_id),
            "authorizing_integration_owners": {"0": server_id(who.server)},
        },
    }


def interaction(who, request):
    interaction_id = snowflake()
    return {
        "id": interaction_id,
        "token": f"secret{interaction_id}",
        "version": 1,
        "application_id": APPLICATION_ID,
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
        "guild_id": server_id(who.server),
        "channel": channel(who.server),
        "member": member(user(who.user_id)),
        "app_permissions": "0",
        "locale": "en-GB",
        **request,
    }


def command(name, /, **options):
    given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
    return {"type": COMMAND, "data": {"id": "1", "name": name, "type": 1, "options": given}}


def upload(url, size):
    request = command("analyze")
    file = {"id": "5", "filename": "song.txt", "size": size, "url": url, "proxy_url": url}
    request["data"]["options"] = [{"name": "file", "type": 11, "value": "5"}]
    request["data"]["resolved"] = {"attachments": {"5": file}}
    return request


def message_menu(text, who):
    target = message({"content": text}, who)
    data = {"id": "1", "name": "Analyze lyrics", "type": 3, "target_id": target["id"]}
    return {"type": COMMAND, "data": data | {"resolved": {"messages": {target["id"]: target}}}}


def typing(name, typed):
    request = command(name, name=typed) | {"type": AUTOCOMPLETE}
    request["data"]["options"][0]["focused"] = True
    return request


def controls_of(shown):
    return [control for row in shown["components"] for control in row["components"]]


def press(shown, name):
    """A button is found by the name in its id, which outlasts a change of its label."""
    [custom_id] = [
        one["custom_id"] for one in controls_of(shown) if f":{name}:" in one["custom_id"]
    ]
    data = {"custom_id": custom_id, "component_type": 2}
    return {"type": CONTROL, "message": shown, "data": data}


def choose_first(shown):
    menu = controls_of(shown)[-1]
    data = {"custom_id": menu["custom_id"], "component_type": 3}
    data["values"] = [menu["options"][0]["value"]]
    return {"type": CONTROL, "message": shown, "data": data}


def submit(custom_id, **values):
    fields = [
        {"type": 18, "component": {"type": 4, "custom_id": key, "value": value}}
        for key, value in values.items()
    ]
    return {"type": FORM, "data": {"custom_id": custom_id, "components": fields}}
