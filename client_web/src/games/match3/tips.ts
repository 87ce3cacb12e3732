import type { Tips } from "../definition";

export const tips: Tips = {
  attack: [
    "Chains, long runs and powers send ice to a rival.",
    "连锁、长连线和特殊宝石都会向对手发射冰块。",
    "連鎖、長連線和特殊寶石都會向對手發射冰塊。",
  ],
  ice: [
    "An iced gem cannot be swapped. Clear it in a run or a blast.",
    "冻住的宝石不能交换，但可以连线消除或炸掉。",
    "凍住的寶石不能交換，但可以連線消除或炸掉。",
  ],
  powers: {
    row: [
      "Match this gem to clear its row.",
      "消除这颗宝石，可清掉一整行。",
      "消除這顆寶石，可清掉整個橫排。",
    ],
    column: [
      "Match this gem to clear its column.",
      "消除这颗宝石，可清掉一整列。",
      "消除這顆寶石，可清掉整個直排。",
    ],
    bomb: [
      "Match this bomb to blast the gems around it.",
      "消除炸弹，可炸掉周围的宝石。",
      "消除炸彈，可炸掉周圍的寶石。",
    ],
    prism: [
      "Swap a prism with any gem to clear that whole colour.",
      "用棱镜交换任意宝石，可清掉所有同色宝石。",
      "用稜鏡交換任意寶石，可清掉所有同色寶石。",
    ],
  },
  twoPowers: [
    "Swap two powers with each other for a far bigger blast.",
    "把两颗特殊宝石互换，威力会大得多。",
    "把兩顆特殊寶石互換，威力會大得多。",
  ],
};
