import type { Seat } from "../protocol";
import { language } from "./language";
import { type Phrase, say } from "./phrases";

const MOODS: readonly Phrase[] = [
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

/** For a new guest. The server makes up English names itself. */
export function madeUpName(): string | undefined {
  const [mood, animal] = [MOODS, ANIMALS].map((all) => all[Math.floor(Math.random() * all.length)]);
  return language.value !== "en" && mood && animal ? `${say(mood)}的${say(animal)}` : undefined;
}

/** The server names its own bots in English, as in "Otter, level 2". */
export function seatName({ player, level }: Pick<Seat, "player" | "level">): string {
  const animal = level && ANIMALS.find(([english]) => player.name.startsWith(`${english},`));
  if (!animal) return player.name;
  return say([player.name, `${animal[1]}（${level} 级）`, `${animal[2]}（${level} 級）`]);
}
