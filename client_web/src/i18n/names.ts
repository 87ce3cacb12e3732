import type { Player, Seat } from "../protocol";
import { language } from "./language";
import { type Phrase, say } from "./phrases";

const ADJECTIVES: readonly Phrase[] = [
  ["Bold", "勇敢", "勇敢"],
  ["Brisk", "轻快", "輕快"],
  ["Calm", "淡定", "淡定"],
  ["Clever", "机灵", "機靈"],
  ["Eager", "好胜", "好勝"],
  ["Jolly", "开心", "開心"],
  ["Keen", "眼尖", "眼尖"],
  ["Lucky", "幸运", "幸運"],
  ["Nimble", "敏捷", "敏捷"],
  ["Sunny", "阳光", "陽光"],
  ["Swift", "飞快", "飛快"],
  ["Witty", "风趣", "風趣"],
];

const ANIMALS: readonly Phrase[] = [
  ["Badger", "蜜獾", "蜜獾"],
  ["Crane", "仙鹤", "仙鶴"],
  ["Finch", "燕雀", "燕雀"],
  ["Fox", "狐狸", "狐狸"],
  ["Gecko", "壁虎", "壁虎"],
  ["Heron", "苍鹭", "蒼鷺"],
  ["Koala", "考拉", "無尾熊"],
  ["Lynx", "山猫", "山貓"],
  ["Marten", "紫貂", "紫貂"],
  ["Otter", "水獭", "水獺"],
  ["Panda", "熊猫", "貓熊"],
  ["Robin", "知更鸟", "知更鳥"],
  ["Seal", "海豹", "海豹"],
  ["Wren", "鹪鹩", "鷦鷯"],
  ["Yak", "牦牛", "犛牛"],
];

/** A name for a new guest. Undefined in English, where the server makes one up. */
export function randomName(): string | undefined {
  const [adjective, animal] = [ADJECTIVES, ANIMALS].map(
    (all) => all[Math.floor(Math.random() * all.length)],
  );
  return language.value !== "en" && adjective && animal
    ? `${say(adjective)}的${say(animal)}`
    : undefined;
}

/**
 * The server names its bots in English, as in "Otter, level 2" or "Otter 3, level 2", so this
 * translates. It goes by the name, since the ghost of a bot has no level.
 */
export function playerName({ name, bot }: Pick<Player, "name" | "bot">): string {
  const [, english, number = "", level] = name.match(/^(\w+)( \d+)?, level (\d)$/) ?? [];
  const animal = bot && ANIMALS.find(([each]) => each === english);
  if (!animal) return guestName(name);
  return say([
    name,
    `${animal[1]}${number}（${level} 级）`,
    `${animal[2]}${number}（${level} 級）`,
  ]);
}

/** Translates only the name that the server gives to an erased guest. */
function guestName(name: string): string {
  const erased = say(["Erased guest", "已删除的游客", "已刪除的訪客"]);
  return name.replace(/^Erased guest(?=( \(\d+\))?$)/, erased);
}

/** A seat's name in a sentence. A ghost may have the name of the player who races it. */
export function seatName({ player, ghost }: Pick<Seat, "player"> & { ghost?: boolean }): string {
  const name = playerName(player);
  return ghost ? say([`${name}’s ghost`, `${name} 的幽灵`, `${name} 的幽靈`]) : name;
}
