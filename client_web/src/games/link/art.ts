import type { Art } from "../look";

const RED = "#d92b3a";
const GOLD = "#c98a00";
const BLUE = "#1669d6";
const GREEN = "#1d8a3c";
const VIOLET = "#7440c9";
const ORANGE = "#ea5f0c";
const INK = "#28303c";
const TEAL = "#008f96";
const PINK = "#dc3d96";
const BROWN = "#85522b";

/** The first ten, which the classic board uses, each have a colour of their own. */
export const PATTERNS: readonly Art[] = [
  {
    name: ["heart", "爱心", "愛心"],
    colour: RED,
    shape: "M12 21.5C5 16 2 12.5 2 8.5A5.3 5.3 0 0 1 12 6a5.3 5.3 0 0 1 10 2.5c0 4-3 7.5-10 13Z",
  },
  {
    name: ["star", "星星", "星星"],
    colour: GOLD,
    shape: "M12 1.5l3.1 6.8 7.4.8-5.5 5 1.5 7.4L12 17.8l-6.5 3.7L7 14.1l-5.5-5 7.4-.8Z",
  },
  {
    name: ["drop", "水滴", "水滴"],
    colour: BLUE,
    shape: "M12 1.5c4 5.5 7.2 9.3 7.2 13.5a7.2 7.2 0 0 1-14.4 0C4.8 10.8 8 7 12 1.5Z",
  },
  {
    name: ["pine", "松树", "松樹"],
    colour: GREEN,
    shape: "M12 1l5.5 7H15l5 6h-2.5l4 5h-7.7v4h-3.6v-4H2.5l4-5H4l5-6H6.5Z",
  },
  {
    name: ["moon", "月亮", "月亮"],
    colour: VIOLET,
    shape: "M12.5 2a10 10 0 1 0 9.3 13.2A8 8 0 0 1 12.5 2Z",
  },
  {
    name: ["bolt", "闪电", "閃電"],
    colour: ORANGE,
    shape: "M15 1 3.5 13.8h7L8.5 23 20.5 9.5h-7.2Z",
  },
  {
    name: ["ring", "圆环", "圓環"],
    colour: INK,
    shape: "M2 12a10 10 0 1 0 20 0 10 10 0 0 0-20 0ZM7 12a5 5 0 1 0 10 0 5 5 0 0 0-10 0Z",
  },
  {
    name: ["fish", "小鱼", "小魚"],
    colour: TEAL,
    shape:
      "M1 12c4-8 11-8 16-2l6-4.5v13L17 14c-5 6-12 6-16-2ZM5.2 11a1.3 1.3 0 1 0 2.6 0 1.3 1.3 0 0 0-2.6 0Z",
  },
  {
    name: ["flower", "花朵", "花朵"],
    colour: PINK,
    shape:
      "M15.5 7.5A4 4 0 1 1 17.7 14.3A4 4 0 1 1 12.0 18.4A4 4 0 1 1 6.3 14.3A4 4 0 1 1 8.5 7.5A4 4 0 1 1 15.5 7.5ZM9.2 12.4a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0Z",
  },
  {
    name: ["house", "房子", "房子"],
    colour: BROWN,
    shape: "M12 1.5 23 12h-3v10h-5.5v-7h-5v7H4V12H1Z",
  },
  {
    name: ["key", "钥匙", "鑰匙"],
    colour: GOLD,
    shape:
      "M7 6a6 6 0 1 0 5.7 7.8H16V18h2.8v-4.2H20V18h3v-7.8H12.7A6 6 0 0 0 7 6ZM4.2 12a2.3 2.3 0 1 0 4.6 0 2.3 2.3 0 0 0-4.6 0Z",
  },
  {
    name: ["umbrella", "雨伞", "雨傘"],
    colour: RED,
    shape:
      "M1.5 12.5a10.5 10.5 0 0 1 21 0h-9.2V19a3.6 3.6 0 0 1-7.2 0h2.5a1.1 1.1 0 0 0 2.2 0v-6.5Z",
  },
  {
    name: ["crown", "王冠", "王冠"],
    colour: VIOLET,
    shape: "M1.5 5.5 7.5 11 12 3l4.5 8 6-5.5L20 20.5H4Z",
  },
  {
    name: ["anchor", "船锚", "船錨"],
    colour: BLUE,
    shape:
      "M12 1a3 3 0 0 0-1.4 5.7V8H7v2.6h3.6v8.3c-2.4-.4-4.1-1.7-4.9-3.4L8 14l-6-2v2.5C3 19.5 7 22 12 23c5-1 9-3.5 10-8.5V12l-6 2 2.3 1.5c-.8 1.7-2.5 3-4.9 3.4v-8.3H17V8h-3.6V6.7A3 3 0 0 0 12 1Z",
  },
  {
    name: ["bell", "铃铛", "鈴鐺"],
    colour: ORANGE,
    shape:
      "M12 2c4.5 0 6.5 3.5 6.5 8 0 4 1.5 6 3.5 8H2c2-2 3.5-4 3.5-8 0-4.5 2-8 6.5-8ZM9 19.5h6a3 3 0 0 1-6 0Z",
  },
  {
    name: ["cloud", "云朵", "雲朵"],
    colour: TEAL,
    shape: "M6 19.5A5 5 0 0 1 5.3 9.6 6.6 6.6 0 0 1 18 10.5a4.5 4.5 0 0 1 .5 9Z",
  },
  {
    name: ["mushroom", "蘑菇", "蘑菇"],
    colour: BROWN,
    shape:
      "M1.5 13a10.5 10.5 0 0 1 21 0ZM9 14.3h6l1 8H8ZM6.3 8.7a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 0 0-3.4 0ZM13 7.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0Z",
  },
  {
    name: ["boat", "帆船", "帆船"],
    colour: INK,
    shape: "M12.7 1 21 15h-8.3ZM11 5v10H3.5ZM1.5 16.5h21L18.5 22h-13Z",
  },
  {
    name: ["hourglass", "沙漏", "沙漏"],
    colour: GREEN,
    shape: "M4 2h16v3l-6.2 7 6.2 7v3H4v-3l6.2-7L4 5Z",
  },
  {
    name: ["note", "音符", "音符"],
    colour: PINK,
    shape: "M8 4l13-2.5V16.5a3.6 3.6 0 1 1-2.6-3.5V6.5L10.6 8v10.8A3.6 3.6 0 1 1 8 15.3Z",
  },
  {
    name: ["cherries", "樱桃", "櫻桃"],
    colour: RED,
    shape:
      "M1.5 17.3a4.8 4.8 0 1 0 9.6 0 4.8 4.8 0 0 0-9.6 0ZM12.9 17.3a4.8 4.8 0 1 0 9.6 0 4.8 4.8 0 0 0-9.6 0ZM14 1h2.5l2.3 11.3h-2.2L15 4.5l-7 8-1.8-.4Z",
  },
  {
    name: ["flag", "旗子", "旗子"],
    colour: BLUE,
    shape: "M3.5 1.5h2.8V3H22l-4.5 5.5L22 14H6.3v8.5H3.5Z",
  },
  {
    name: ["cat", "小猫", "小貓"],
    colour: INK,
    shape:
      "M3 2l6 4.5h6L21 2v12c0 5-4 8-9 8s-9-3-9-8ZM6.6 13a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 0 0-3.4 0ZM14 13a1.7 1.7 0 1 0 3.4 0 1.7 1.7 0 0 0-3.4 0ZM10.3 16.5h3.4L12 18.7Z",
  },
  {
    name: ["cross", "十字", "十字"],
    colour: GREEN,
    shape: "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5Z",
  },
  {
    name: ["sun", "太阳", "太陽"],
    colour: ORANGE,
    shape:
      "M6.8 12a5.2 5.2 0 1 0 10.4 0 5.2 5.2 0 0 0-10.4 0ZM18.7 10.1 23.5 12 18.7 13.9ZM18.1 15.5 20.1 20.1 15.5 18.1ZM13.9 18.7 12 23.5 10.1 18.7ZM8.5 18.1 3.9 20.1 5.9 15.5ZM5.3 13.9 0.5 12 5.3 10.1ZM5.9 8.5 3.9 3.9 8.5 5.9ZM10.1 5.3 12 0.5 13.9 5.3ZM15.5 5.9 20.1 3.9 18.1 8.5Z",
  },
  {
    name: ["leaf", "叶子", "葉子"],
    colour: TEAL,
    shape: "M22 2c.5 12-5 19-15 17.5L4 22.5l-2-2 2.5-3C3 8 10 1.5 22 2ZM7 16l1 1 9-10Z",
  },
  {
    name: ["butterfly", "蝴蝶", "蝴蝶"],
    colour: GOLD,
    shape:
      "M11.2 10C9 4 3 1.5 1.5 4S2 12 6 12.5c-4 2-3 8 0 8.5s5.2-4 5.2-6ZM12.8 10C15 4 21 1.5 22.5 4S22 12 18 12.5c4 2 3 8 0 8.5s-5.2-4-5.2-6Z",
  },
  {
    name: ["cup", "茶杯", "茶杯"],
    colour: VIOLET,
    shape:
      "M2 5h16.5a4.8 4.8 0 0 1 0 9.5h-2C15.5 17 14 18.5 12 18.5H7c-3 0-5-3-5-6.5ZM17 7.5V12h1.3a2.25 2.25 0 0 0 0-4.5ZM1 20h18v2H1Z",
  },
  { name: ["arrow", "箭头", "箭頭"], colour: BROWN, shape: "M1.5 8.5H12V2l11 10-11 10v-6.5H1.5Z" },
  {
    name: ["checks", "方格", "方格"],
    colour: PINK,
    shape: "M2.5 2.5H12V12H2.5ZM12 12h9.5v9.5H12Z",
  },
  {
    name: ["waves", "波浪", "波浪"],
    colour: BLUE,
    shape:
      "M1.5 5Q6.7 0 12 4t10.5-1v4Q17.3 12 12 8T1.5 9ZM1.5 17q5.2-5 10.5-1t10.5-1v4q-5.2 5-10.5 1T1.5 21Z",
  },
  {
    name: ["eye", "眼睛", "眼睛"],
    colour: GREEN,
    shape:
      "M.8 12C6 2.5 18 2.5 23.2 12 18 21.5 6 21.5.8 12ZM7 12a5 5 0 1 0 10 0 5 5 0 0 0-10 0ZM9.2 12a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0Z",
  },
  {
    name: ["bars", "阶梯", "階梯"],
    colour: ORANGE,
    shape: "M2 15h5.5v7H2ZM9.3 8.5h5.5V22H9.3ZM16.5 2H22v20h-5.5Z",
  },
  {
    name: ["dots", "圆点", "圓點"],
    colour: TEAL,
    shape:
      "M7.7 6a4.3 4.3 0 1 0 8.6 0 4.3 4.3 0 0 0-8.6 0ZM1.5 17a4.3 4.3 0 1 0 8.6 0 4.3 4.3 0 0 0-8.6 0ZM13.9 17a4.3 4.3 0 1 0 8.6 0 4.3 4.3 0 0 0-8.6 0Z",
  },
  {
    name: ["rocket", "火箭", "火箭"],
    colour: RED,
    shape:
      "M12 .8c4 3 5 8 4.5 12.2l4 4v4.5L15 18.5H9l-5.5 3V17l4-4C7 8.8 8 3.8 12 .8ZM9.9 9a2.1 2.1 0 1 0 4.2 0 2.1 2.1 0 0 0-4.2 0ZM10 19.7h4L12 23.5Z",
  },
];
