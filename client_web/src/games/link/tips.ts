import type { Tips } from "../definition";

export const tips: Tips = {
  attack: [
    "Link pairs in a quick streak to send ice to a rival.",
    "快速连击，就能向对手发射冰块。",
    "快速連擊，就能向對手發射冰塊。",
  ],
  ice: [
    "An iced tile cannot be picked. Clear one beside it to thaw it.",
    "冻住的方块不能选，消除它旁边的方块即可解冻。",
    "凍住的方塊不能選，消除它旁邊的方塊即可解凍。",
  ],
  powers: {
    frost: [
      "Link this tile to send a lot of ice.",
      "消除冰霜，可一次发射多个冰块。",
      "消除冰霜，可一次發射多個冰塊。",
    ],
    shield: [
      "Link this tile to block the next attack.",
      "消除护盾，可挡下一次攻击。",
      "消除護盾，可擋下一次攻擊。",
    ],
    bomb: [
      "Link this tile to blast one more pair.",
      "消除炸弹，可再炸掉一对方块。",
      "消除炸彈，可再炸掉一對方塊。",
    ],
    compass: [
      "Link this tile to be shown your next pairs.",
      "消除指南针，接下来几步都会有提示。",
      "消除指南針，接下來幾步都會有提示。",
    ],
  },
};
