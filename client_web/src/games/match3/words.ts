import type { GameLook } from "../look";

export const names: GameLook["names"] = {
  blitz: ["Blitz", "限时赛", "限時賽"],
  sprint: ["Sprint", "冲分赛", "衝分賽"],
  moves: ["Moves", "限定步数", "限定步數"],
  target: ["Points to reach", "目标分数", "目標分數"],
  colours: ["Colours", "颜色种类", "顏色種類"],
};

export const reasons: GameLook["reasons"] = {
  no_run: ["That swap makes no line of three.", "这样交换连不成三个。", "這樣交換連不成三個。"],
};
