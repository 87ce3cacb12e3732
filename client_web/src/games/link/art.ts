import type { Art } from "../definition";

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
const SLATE = "#566a85";
const LIME = "#5f9e12";
const TAN = "#c98f4e";
const YELLOW = "#ffd84a";
const ROSE = "#ff9bb8";
const WHITE = "#fff";
const LIGHT = "#ffffff99";
const SHADE = "#00000030";

/** The first ten, which the classic board uses, each have a colour of their own. */
export const PATTERNS: readonly Art[] = [
  {
    name: ["heart", "爱心", "愛心"],
    colour: RED,
    shape: "M12 21.5C5 16 2 12.5 2 8.5A5.3 5.3 0 0 1 12 6a5.3 5.3 0 0 1 10 2.5c0 4-3 7.5-10 13Z",
    details: [
      [LIGHT, "M4.2 9a3.3 3.3 0 0 1 3.3-3.5v1.9A1.6 1.6 0 0 0 6.1 9Z"],
      [SHADE, "M22 8.5c0 4-3 7.5-10 13v-2.8c5-3.5 8.5-6.5 10-10.2Z"],
    ],
  },
  {
    name: ["star", "星星", "星星"],
    colour: GOLD,
    shape: "M12 .8l3.4 7.1 7.8 1-5.7 5.4 1.4 7.7L12 18.3 5.1 22l1.4-7.7L.8 8.9l7.8-1Z",
    details: [
      [YELLOW, "M12 12.4V3.4L9.3 9.1ZM12 12.4 3.4 9.8l4.4 4.1Z"],
      [SHADE, "M12 12.4l11.2-3.5-5.7 5.4ZM12 12.4l6.9 9.6-6.9-3.7Z"],
    ],
  },
  {
    name: ["drop", "水滴", "水滴"],
    colour: BLUE,
    shape: "M12 1.5c4 5.5 7.2 9.3 7.2 13.5a7.2 7.2 0 0 1-14.4 0C4.8 10.8 8 7 12 1.5Z",
    details: [[LIGHT, "M7 14.5h2a3.5 3.5 0 0 0 3 3.7v2A5.4 5.4 0 0 1 7 14.5Z"]],
  },
  {
    name: ["pine", "松树", "松樹"],
    colour: GREEN,
    shape: "M12 1l5.5 7H15l5 6h-2.5l4 5h-7.7v4h-3.6v-4H2.5l4-5H4l5-6H6.5Z",
    details: [
      [SHADE, "M12 1l5.5 7H15l5 6h-2.5l4 5H12Z"],
      [BROWN, "M10.2 19h3.6v4h-3.6Z"],
    ],
  },
  {
    name: ["moon", "月亮", "月亮"],
    colour: VIOLET,
    shape: "M12.5 2a10 10 0 1 0 9.3 13.2A8 8 0 0 1 12.5 2Z",
    details: [[GOLD, "M18 2.5l1.1 2.9L22 6.5l-2.9 1.1L18 10.5l-1.1-2.9L14 6.5l2.9-1.1Z"]],
  },
  {
    name: ["bolt", "闪电", "閃電"],
    colour: ORANGE,
    shape: "M15 1 3.5 13.8h7L8.5 23 20.5 9.5h-7.2Z",
    details: [[YELLOW, "M12.5 6 7.3 12.1h5.3l-1.1 5 5.3-6h-5.6Z"]],
  },
  {
    name: ["ring", "圆环", "圓環"],
    colour: INK,
    shape: "M2 12a10 10 0 1 0 20 0 10 10 0 0 0-20 0ZM7 12a5 5 0 1 0 10 0 5 5 0 0 0-10 0Z",
    details: [[LIGHT, "M3.7 12A8.3 8.3 0 0 1 12 3.7v1.7A6.6 6.6 0 0 0 5.4 12Z"]],
  },
  {
    name: ["fish", "小鱼", "小魚"],
    colour: TEAL,
    shape: "M1 12c4-8 11-8 16-2l6-4.5v13L17 14c-5 6-12 6-16-2Z",
    details: [
      [LIGHT, "M10.5 6.9q2.5 5 0 10.2l2-.4q2.3-4.7 0-9.4Z"],
      [WHITE, "M4.4 11a1.9 1.9 0 1 0 3.8 0 1.9 1.9 0 0 0-3.8 0Z"],
      [INK, "M5.1 11a1 1 0 1 0 2 0 1 1 0 0 0-2 0Z"],
    ],
  },
  {
    name: ["flower", "花朵", "花朵"],
    colour: PINK,
    shape:
      "M15.5 7.5A4 4 0 1 1 17.7 14.3A4 4 0 1 1 12.0 18.4A4 4 0 1 1 6.3 14.3A4 4 0 1 1 8.5 7.5A4 4 0 1 1 15.5 7.5ZM9.2 12.4a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0Z",
    details: [[YELLOW, "M8.9 12.4a3.1 3.1 0 1 0 6.2 0 3.1 3.1 0 0 0-6.2 0Z"]],
  },
  {
    name: ["house", "房子", "房子"],
    colour: BROWN,
    shape: "M4 11h16v11H4Z",
    details: [
      [RED, "M12 1 23.5 12H.5Z"],
      [YELLOW, "M9.5 15h5v7h-5Z"],
    ],
  },
  {
    name: ["key", "钥匙", "鑰匙"],
    colour: GOLD,
    shape:
      "M7 6a6 6 0 1 0 5.7 7.8H16V18h2.8v-4.2H20V18h3v-7.8H12.7A6 6 0 0 0 7 6ZM4.2 12a2.3 2.3 0 1 0 4.6 0 2.3 2.3 0 0 0-4.6 0Z",
    details: [[SHADE, "M12.7 12.3H23V18h-3v-4.2h-1.2V18H16v-4.2h-3.3Z"]],
  },
  {
    name: ["umbrella", "雨伞", "雨傘"],
    colour: INK,
    shape: "M10.8 12h2.5v7a3.6 3.6 0 0 1-7.2 0h2.5a1.1 1.1 0 0 0 2.2 0Z",
    details: [
      [RED, "M1 12.5a11 11 0 0 1 22 0Z"],
      [WHITE, "M12 2.5q3.5 4 3.5 9h-7q0-5 3.5-9Z"],
    ],
  },
  {
    name: ["crown", "王冠", "王冠"],
    colour: VIOLET,
    shape: "M1.5 5.5 7.5 11 12 3l4.5 8 6-5.5L20 20.5H4Z",
    details: [[YELLOW, "M3.4 17h17.2l-.35 2H3.75ZM12 9.5l2 2.7-2 2.7-2-2.7Z"]],
  },
  {
    name: ["anchor", "船锚", "船錨"],
    colour: BLUE,
    shape:
      "M12 1a3 3 0 0 0-1.4 5.7V8H7v2.6h3.6v8.3c-2.4-.4-4.1-1.7-4.9-3.4L8 14l-6-2v2.5C3 19.5 7 22 12 23c5-1 9-3.5 10-8.5V12l-6 2 2.3 1.5c-.8 1.7-2.5 3-4.9 3.4v-8.3H17V8h-3.6V6.7A3 3 0 0 0 12 1Z",
    details: [[WHITE, "M10.8 4a1.2 1.2 0 1 0 2.4 0 1.2 1.2 0 0 0-2.4 0Z"]],
  },
  {
    name: ["bell", "铃铛", "鈴鐺"],
    colour: ORANGE,
    shape: "M12 1.5c4.5 0 6.5 3.5 6.5 8.5 0 4 1.5 6 3.5 8H2c2-2 3.5-4 3.5-8 0-5 2-8.5 6.5-8.5Z",
    details: [
      [LIGHT, "M7.5 11c0-4 1-6 3.5-6.8v2C9.7 7 9.4 8.5 9.4 11Z"],
      [INK, "M9 19h6a3 3 0 0 1-6 0Z"],
    ],
  },
  {
    name: ["cloud", "云朵", "雲朵"],
    colour: SLATE,
    shape: "M6 16A5 5 0 0 1 5.3 6.1 6.6 6.6 0 0 1 18 7a4.5 4.5 0 0 1 .5 9Z",
    details: [
      [BLUE, "M6.5 17.5h2.3L7 22.5H4.7ZM11.7 17.5H14l-1.8 5H9.9ZM16.9 17.5h2.3l-1.8 5h-2.3Z"],
    ],
  },
  {
    name: ["mushroom", "蘑菇", "蘑菇"],
    colour: BROWN,
    shape: "M1 13a11 11 0 0 1 22 0Z",
    details: [
      [TAN, "M9 13h6l1.2 9.3H7.8Z"],
      [
        WHITE,
        "M5.1 9a1.9 1.9 0 1 0 3.8 0 1.9 1.9 0 0 0-3.8 0ZM11.1 6a1.9 1.9 0 1 0 3.8 0 1.9 1.9 0 0 0-3.8 0ZM16 10a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0Z",
      ],
    ],
  },
  {
    name: ["boat", "帆船", "帆船"],
    colour: INK,
    shape: "M1.5 16.5h21L18.5 22h-13Z",
    details: [
      [BLUE, "M12.7 1 21 15h-8.3Z"],
      [RED, "M11 5v10H3.5Z"],
    ],
  },
  {
    name: ["hourglass", "沙漏", "沙漏"],
    colour: GREEN,
    shape: "M4 2h16v3l-6.2 7 6.2 7v3H4v-3l6.2-7L4 5Z",
    details: [[YELLOW, "M8 5.5h8L12 10ZM12 15l4.5 4.5h-9Z"]],
  },
  {
    name: ["note", "音符", "音符"],
    colour: PINK,
    shape: "M8 4l13-2.5V16.5a3.6 3.6 0 1 1-2.6-3.5V6.5L10.6 8v10.8A3.6 3.6 0 1 1 8 15.3Z",
  },
  {
    name: ["cherries", "樱桃", "櫻桃"],
    colour: RED,
    shape: "M1.3 17.3a5 5 0 1 0 10 0 5 5 0 0 0-10 0ZM12.7 17.3a5 5 0 1 0 10 0 5 5 0 0 0-10 0Z",
    details: [
      [GREEN, "M14 1h2.5l2.3 11.8h-2.2L15 4.5l-7 8.3-2-.3Z"],
      [
        LIGHT,
        "M3.6 16a1.2 1.2 0 1 0 2.4 0 1.2 1.2 0 0 0-2.4 0ZM15 16a1.2 1.2 0 1 0 2.4 0 1.2 1.2 0 0 0-2.4 0Z",
      ],
    ],
  },
  {
    name: ["flag", "旗子", "旗子"],
    colour: BLUE,
    shape: "M3.5 1.5h2.8V3H22l-4.5 5.5L22 14H6.3v8.5H3.5Z",
    details: [
      [INK, "M3.5 1.5h2.8v21H3.5Z"],
      [YELLOW, "M9.2 8.5a2.3 2.3 0 1 0 4.6 0 2.3 2.3 0 0 0-4.6 0Z"],
    ],
  },
  {
    name: ["cat", "小猫", "小貓"],
    colour: INK,
    shape: "M3 2l6 4.5h6L21 2v12c0 5-4 8-9 8s-9-3-9-8Z",
    details: [
      [
        YELLOW,
        "M6 13a2.2 2.2 0 1 0 4.4 0 2.2 2.2 0 0 0-4.4 0ZM13.6 13a2.2 2.2 0 1 0 4.4 0 2.2 2.2 0 0 0-4.4 0Z",
      ],
      [
        INK,
        "M7.5 13a.7 1.7 0 1 0 1.4 0 .7 1.7 0 0 0-1.4 0ZM15.1 13a.7 1.7 0 1 0 1.4 0 .7 1.7 0 0 0-1.4 0Z",
      ],
      [ROSE, "M10.3 16.7h3.4L12 19Z"],
    ],
  },
  {
    name: ["melon", "西瓜", "西瓜"],
    colour: GREEN,
    shape: "M.5 7h23a11.5 12 0 0 1-23 0Z",
    details: [
      [RED, "M3.4 7h17.2a8.6 9 0 0 1-17.2 0Z"],
      [
        INK,
        "M6.9 10a.9 1.2 0 1 0 1.8 0 .9 1.2 0 0 0-1.8 0ZM11.1 12.3a.9 1.2 0 1 0 1.8 0 .9 1.2 0 0 0-1.8 0ZM15.3 10a.9 1.2 0 1 0 1.8 0 .9 1.2 0 0 0-1.8 0Z",
      ],
    ],
  },
  {
    name: ["sun", "太阳", "太陽"],
    colour: ORANGE,
    shape:
      "M6.8 12a5.2 5.2 0 1 0 10.4 0 5.2 5.2 0 0 0-10.4 0ZM18.7 10.1 23.5 12 18.7 13.9ZM18.1 15.5 20.1 20.1 15.5 18.1ZM13.9 18.7 12 23.5 10.1 18.7ZM8.5 18.1 3.9 20.1 5.9 15.5ZM5.3 13.9 0.5 12 5.3 10.1ZM5.9 8.5 3.9 3.9 8.5 5.9ZM10.1 5.3 12 0.5 13.9 5.3ZM15.5 5.9 20.1 3.9 18.1 8.5Z",
    details: [[YELLOW, "M8.5 12a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0Z"]],
  },
  {
    name: ["leaf", "叶子", "葉子"],
    colour: LIME,
    shape: "M22 2c.5 12-5 19-15 17.5L4 22.5l-2-2 2.5-3C3 8 10 1.5 22 2Z",
    details: [
      [LIGHT, "M6.5 16.5l1 1L18 6Z"],
      [SHADE, "M22 2c.5 12-5 19-15 17.5L4 22.5l-1-1Z"],
    ],
  },
  {
    name: ["butterfly", "蝴蝶", "蝴蝶"],
    colour: BLUE,
    shape:
      "M11.2 10C9 4 3 1.5 1.5 4S2 12 6 12.5c-4 2-3 8 0 8.5s5.2-4 5.2-6ZM12.8 10C15 4 21 1.5 22.5 4S22 12 18 12.5c4 2 3 8 0 8.5s-5.2-4-5.2-6Z",
    details: [
      [
        YELLOW,
        "M3.6 7.3a1.9 1.9 0 1 0 3.8 0 1.9 1.9 0 0 0-3.8 0ZM16.6 7.3a1.9 1.9 0 1 0 3.8 0 1.9 1.9 0 0 0-3.8 0Z",
      ],
      [INK, "M10.6 12.5a1.4 6.5 0 1 0 2.8 0 1.4 6.5 0 0 0-2.8 0Z"],
    ],
  },
  {
    name: ["cup", "茶杯", "茶杯"],
    colour: VIOLET,
    shape:
      "M2 5h16.5a4.8 4.8 0 0 1 0 9.5h-2C15.5 17 14 18.5 12 18.5H7c-3 0-5-3-5-6.5ZM17 7.5V12h1.3a2.25 2.25 0 0 0 0-4.5ZM1 20h18v2H1Z",
    details: [[LIGHT, "M2 8h12.5v2.3H2Z"]],
  },
  {
    name: ["carrot", "胡萝卜", "胡蘿蔔"],
    colour: ORANGE,
    shape: "M1.5 22.5C3 17 7 10 11 6.5c4-3.5 10 2.5 6.5 6.5C14 17 7 21 1.5 22.5Z",
    details: [
      [GREEN, "M15.5 6 15 .8h2.5l.5 3.4 3-2.7L22.5 3l-2.7 3 3.4.5V9L18 8.5Z"],
      [SHADE, "M8.5 10.5l1-1.1 2.7 2.7-1 1ZM10 17.5l-2-2 1-1 2.2 2.2Z"],
    ],
  },
  {
    name: ["ice cream", "冰淇淋", "冰淇淋"],
    colour: TAN,
    shape: "M6.3 12h11.4L12 23.7Z",
    details: [
      [PINK, "M5 12.5a2.3 2.3 0 0 1 .3-4.4 6.7 6.7 0 1 1 13.4 0 2.3 2.3 0 0 1 .3 4.4Z"],
      [LIGHT, "M7.7 7.5A4.3 4.3 0 0 1 12 3.3V5a2.6 2.6 0 0 0-2.6 2.5Z"],
    ],
  },
  {
    name: ["waves", "波浪", "波浪"],
    colour: BLUE,
    shape: "M1.5 5Q6.7 0 12 4t10.5-1v4Q17.3 12 12 8T1.5 9Z",
    details: [[TEAL, "M1.5 17q5.2-5 10.5-1t10.5-1v4q-5.2 5-10.5 1T1.5 21Z"]],
  },
  {
    name: ["eye", "眼睛", "眼睛"],
    colour: VIOLET,
    shape: "M.5 12C6 2.5 18 2.5 23.5 12 18 21.5 6 21.5.5 12Z",
    details: [
      [WHITE, "M7 12a5 5 0 1 0 10 0 5 5 0 0 0-10 0Z"],
      [INK, "M9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0Z"],
    ],
  },
  {
    name: ["lantern", "灯笼", "燈籠"],
    colour: RED,
    shape: "M1.7 11a10.3 7.3 0 1 0 20.6 0 10.3 7.3 0 0 0-20.6 0Z",
    details: [
      [
        YELLOW,
        "M7.2 11a4.8 6.2 0 1 0 9.6 0 4.8 6.2 0 0 0-9.6 0ZM8.8 11a3.2 6.2 0 1 0 6.4 0 3.2 6.2 0 0 0-6.4 0Z",
      ],
      [INK, "M8 1.5h8v3H8ZM8 17.3h8v2.5h-2.8v3.7h-2.4v-3.7H8Z"],
    ],
  },
  {
    name: ["paw", "爪印", "爪印"],
    colour: BROWN,
    shape:
      "M12 11.5c3.5 0 7 5 7 8 0 4-5 2-7 2s-7 2-7-2c0-3 3.5-8 7-8ZM.8 11a2.5 3 0 1 0 5 0 2.5 3 0 0 0-5 0ZM6 5a2.7 3.4 0 1 0 5.4 0 2.7 3.4 0 0 0-5.4 0ZM12.6 5a2.7 3.4 0 1 0 5.4 0 2.7 3.4 0 0 0-5.4 0ZM18.2 11a2.5 3 0 1 0 5 0 2.5 3 0 0 0-5 0Z",
  },
  {
    name: ["rocket", "火箭", "火箭"],
    colour: SLATE,
    shape: "M12 .8c4 3 5 8 4.5 12.2L15 18.5H9L7.5 13C7 8.8 8 3.8 12 .8Z",
    details: [
      [
        RED,
        "M7.5 13l1.5 5.5-5.5 3V17ZM16.5 13l4 4v4.5l-5.5-3ZM12 .8q2.3 1.7 3.4 4.5H8.6Q9.7 2.5 12 .8Z",
      ],
      [YELLOW, "M9.9 10a2.1 2.1 0 1 0 4.2 0 2.1 2.1 0 0 0-4.2 0Z"],
      [ORANGE, "M9.7 19.3h4.6L12 23.7Z"],
    ],
  },
];
