"""Names that the server makes up: for new guests, for bots, and in place of guests' own.

Logs hold no `generated_name`, so a change to it or its words would change old tournaments' names.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Container
from itertools import count

_ADJECTIVES = (
    "Agile Amber Bold Brave Bright Brisk Calm Cheery Clever Cosmic Daring Eager Gentle Glad Grand "
    "Happy Jolly Keen Kind Lively Loyal Lucky Merry Mighty Nimble Noble Polite Proud Quick Rapid "
    "Royal Silver Smart Snowy Starry Steady Sunny Swift Wise Witty"
).split()
_ANIMALS = (
    "Alpaca Badger Bison Condor Crane Dolphin Dove Dragon Eagle Egret Elk Falcon Finch Fox Gazelle "
    "Gecko Giraffe Hawk Heron Ibis Jaguar Koala Lark Lemur Leopard Lion Llama Lynx Marten Meerkat "
    "Narwhal Ocelot Orca Osprey Otter Owl Panda Pelican Penguin Puffin Puma Raven Robin Seal Swan "
    "Tiger Toucan Wren Yak Zebra"
).split()
# These are written the same in Simplified and Traditional Chinese.
_CHINESE_ADJECTIVES = (
    "勇敢 淡定 敏捷 快活 友善 可靠 威武 神奇 幸福 健康 自信 努力 用功 大方 豪爽 "
    "英勇 和善 文雅 好奇 精明 出色 坦率 爽朗 自在 愉快 耐心 果敢 正直 慷慨 迅速"
).split()
_CHINESE_ANIMALS = (
    "狐狸 壁虎 海豹 燕雀 蜜獾 紫貂 海豚 老虎 白兔 松鼠 袋鼠 羚羊 孔雀 大雁 海燕 "
    "雪豹 河狸 浣熊 棕熊 海星 蝴蝶 蜻蜓 蜜蜂 麋鹿 大象 犀牛 山雀 水母 麒麟 梅花鹿"
).split()
# For new guests and bots. The web client translates a bot's animal.
_GUEST_ADJECTIVES = (
    "Amber Bold Brisk Calm Clever Eager Jolly Keen Lucky Merry Nimble Sunny Swift Witty"
).split()
_GUEST_ANIMALS = (
    "Badger Crane Finch Fox Gecko Heron Koala Lynx Marten Otter Panda Robin Seal Wren Yak"
).split()
_HAN = re.compile("[\u4e00-\u9fff]")
_TRIES_WITHOUT_A_DIGIT = 20


def generated_name(place: str, player_id: str, own_name: str, taken: Container[str] = ()) -> str:
    """A guest's name in one room, tournament or club, which is the same at each call.

    It is Chinese if their own name is. `taken` holds the casefolded names that others have there.
    A crowded place adds a digit, which gives at least 8,100 names.
    """
    adjectives, joint, animals = (
        (_CHINESE_ADJECTIVES, "的", _CHINESE_ANIMALS)
        if _HAN.search(own_name)
        else (_ADJECTIVES, " ", _ANIMALS)
    )

    def name_at(attempt: int) -> str:
        digest = hashlib.sha256(f"{place}/{player_id}/{attempt}".encode()).digest()
        rest, adjective = divmod(int.from_bytes(digest), len(adjectives))
        rest, animal = divmod(rest, len(animals))
        name = adjectives[adjective] + joint + animals[animal]
        # One digit, since some longer numbers are rude.
        return name if attempt < _TRIES_WITHOUT_A_DIGIT else f"{name} {2 + rest % 8}"

    return next(name for name in map(name_at, count()) if name.casefold() not in taken)


def random_name() -> str:
    return f"{secrets.choice(_GUEST_ADJECTIVES)} {secrets.choice(_GUEST_ANIMALS)}"


def bot_name(level: int, taken: Collection[str]) -> str:
    if free := [animal for animal in _GUEST_ANIMALS if not any(animal in name for name in taken)]:
        return f"{secrets.choice(free)}, level {level}"
    # A large room has more seats than there are animals.
    animal = secrets.choice(_GUEST_ANIMALS)
    return next(it for n in count(2) if (it := f"{animal} {n}, level {level}") not in taken)
