import type { GameLook } from "../look";

export const names: GameLook["names"] = {
  classic: ["Classic", "经典", "經典"],
  qq: ["QQ", "QQ 版", "QQ 版"],
  around: ["Paths may go around the board", "连线可以绕到棋盘外", "連線可以繞到棋盤外"],
  patterns: ["Patterns", "图案种类", "圖案種類"],
  map: ["Map", "地图", "地圖"],
  full: ["Full rectangle", "完整矩形", "完整矩形"],
  any: ["Chosen by the seed", "由种子决定", "由種子決定"],
  arena: ["Arena", "竞技场", "競技場"],
  bridge: ["Bridge", "拱桥", "拱橋"],
  butterfly: ["Butterfly", "蝴蝶", "蝴蝶"],
  castle: ["Castle", "城堡", "城堡"],
  diamond: ["Diamond", "钻石", "鑽石"],
  fish: ["Fish", "小鱼", "小魚"],
  heart: ["Heart", "爱心", "愛心"],
  islands: ["Islands", "群岛", "群島"],
  stairs: ["Stairs", "阶梯", "階梯"],
  weave: ["Weave", "编织", "編織"],
  gravity: ["Gravity", "重力", "重力"],
  none: ["None", "无", "無"],
  down: ["Down", "向下", "向下"],
  up: ["Up", "向上", "向上"],
  left: ["Left", "向左", "向左"],
  right: ["Right", "向右", "向右"],
  "vertical-in": ["Up and down to the middle", "上下向中间靠拢", "上下往中間靠攏"],
  "vertical-out": ["Up and down from the middle", "从中间向上下分开", "從中間往上下分開"],
  "horizontal-in": ["Sideways to the middle", "左右向中间靠拢", "左右往中間靠攏"],
  "horizontal-out": ["Sideways from the middle", "从中间向左右分开", "從中間往左右分開"],
};

export const reasons: GameLook["reasons"] = {
  no_path: [
    "No path with at most two turns joins them.",
    "转两个弯以内连不上。",
    "轉兩個彎以內連不起來。",
  ],
};
