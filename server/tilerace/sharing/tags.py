"""A preview as Open Graph and Twitter tags, in the reader's language."""

import re
from datetime import UTC, datetime
from html import escape

from tilerace.sharing.previews import Kind, Preview
from tilerace_engine.games import PRESETS

_KINDS_WITH_A_GAME: list[Kind] = ["race", "replay", "tournament"]
PICTURES: list[tuple[Kind, str | None]] = [
    ("site", None),
    ("club", None),
    *((kind, game) for kind in _KINDS_WITH_A_GAME for game in PRESETS),
]
"""scripts/draw_previews.py draws one for each."""

_Phrase = tuple[str, str, str]
"""In English, Simplified and Traditional Chinese."""

_GAMES: dict[str | None, _Phrase] = {
    None: ("", "", ""),
    "link": ("Link", "连连看", "連連看"),
    "match3": ("Match-3", "三消", "三消"),
}
_TITLES: dict[Kind, _Phrase] = {
    "site": ("tilerace", "tilerace", "tilerace"),
    "race": ("A {game} race", "{game}竞速", "{game}競速"),
    "replay": ("Replay of a {game} race", "{game}比赛回放", "{game}比賽重播"),
    "tournament": ("A {game} event", "{game}赛事", "{game}賽事"),
    "club": ("A tilerace club", "tilerace 俱乐部", "tilerace 社團"),
}
_INVITE_TO_RACE = "Join a {game} race", "邀你来一局{game}", "邀你來一局{game}"
_STARTS = "Starts {time} UTC.", "{time} UTC 开赛。", "{time} UTC 開賽。"
_DESCRIPTIONS: dict[Kind, _Phrase] = {
    "site": (
        "Race a friend on identical puzzle boards.",
        "和朋友在同样的棋盘上比速度。",
        "和朋友在同樣的棋盤上比速度。",
    ),
    "race": (
        "Everyone gets the same board. It runs in your browser, with no account.",
        "人人同一个棋盘。浏览器打开即可，无需注册。",
        "人人同一個棋盤。瀏覽器開啟即可，無須註冊。",
    ),
    "replay": (
        "Watch it again, move by move.",
        "逐步回看这场比赛。",
        "逐步回看這場比賽。",
    ),
    "tournament": (
        "A {game} event, with live matches and standings.",
        "{game}赛事，可看实时对局和排名。",
        "{game}賽事，可看即時對局和排名。",
    ),
    "club": (
        "Its events, and the table for the season.",
        "俱乐部的赛事和赛季积分榜。",
        "社團的賽事和賽季積分榜。",
    ),
}


def head_tags(preview: Preview, origin: str, path: str | None, accept_language: str) -> str:
    """`path` is the link without anything secret. An invite has none, since it is its secret."""
    language = _language_of(accept_language)

    def say(phrase: _Phrase, **details: str) -> str:
        return phrase[language].format(game=_GAMES[preview.game][language], **details)

    is_race_invite = preview.kind == "race" and path is None
    title = preview.title or say(_INVITE_TO_RACE if is_race_invite else _TITLES[preview.kind])
    description = " ".join(preview.description.split()) or say(_DESCRIPTIONS[preview.kind])
    if preview.starts_at is not None:
        start = datetime.fromtimestamp(preview.starts_at, UTC)
        description = f"{say(_STARTS, time=f'{start:%Y-%m-%d %H:%M}')} {description}"
    properties = {
        "og:type": "website",
        "og:site_name": "tilerace",
        "og:title": title,
        "og:description": description,
        "og:image": f"{origin}/{picture_name(preview.kind, preview.game)}",
        "og:image:width": "1200",
        "og:image:height": "630",
        **({"og:url": origin + path} if path else {}),
    }
    # The rest of a Twitter card is taken from the Open Graph tags.
    names = {"description": description, "twitter:card": "summary_large_image"}
    return f"<title>{escape(title)}</title>" + "".join(
        f'<meta {attribute}="{key}" content="{escape(value)}" />'
        for attribute, tags in (("name", names), ("property", properties))
        for key, value in tags.items()
    )


def picture_name(kind: Kind, game: str | None) -> str:
    return f"preview-{kind}-{game}.png" if game else f"preview-{kind}.png"


def _language_of(accept_language: str) -> int:
    """The position in a phrase, by the rule of the web client's `languageFor`."""
    found = re.search(r"(?:^|,) *((?:en|zh|yue)\b[^,;]*)", accept_language.lower())
    tag = found[1].strip() if found else "en"
    if tag.startswith("en"):
        return 0
    return 2 if "-hans" not in tag and re.search(r"^yue$|-(hant|tw|hk|mo)\b", tag) else 1
