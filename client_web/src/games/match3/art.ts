import type { Art } from "../definition";

const LIGHT = "#ffffff80";
const GLOW = "#ffffff38";
const SHADE = "#0000002e";

/** The first five, which the usual board uses, also differ in lightness. */
export const GEMS: readonly Art[] = [
  {
    name: ["red ball", "红色圆球", "紅色圓球"],
    colour: "#ff525e",
    shape: "M12 1.8a10.2 10.2 0 1 0 0 20.4 10.2 10.2 0 0 0 0-20.4Z",
    details: [
      [SHADE, "M19.2 4.8A10.2 10.2 0 0 1 4.8 19.2 11.2 11.2 0 0 0 19.2 4.8Z"],
      [LIGHT, "M4.6 11.5a7.4 7.4 0 0 1 6.9-6.9v2.8a4.6 4.6 0 0 0-4.1 4.1Z"],
    ],
  },
  {
    name: ["yellow star", "黄色星星", "黃色星星"],
    colour: "#ffdd4a",
    shape: "M12 .8l3.6 6.9 7.7 1.3-5.5 5.6 1.2 7.7L12 18.8l-7 3.5 1.2-7.7L.7 9l7.7-1.3Z",
    details: [
      ["#d9820059", "M12 12.7V.8l3.6 6.9ZM12 12.7 23.3 9l-5.5 5.6ZM12 12.7l7 9.6-7-3.5Z"],
      [LIGHT, "M12 12.7V.8L8.4 7.7ZM12 12.7.7 9l5.5 5.6Z"],
    ],
  },
  {
    name: ["blue diamond", "蓝色菱形", "藍色菱形"],
    colour: "#55c3ff",
    shape: "M12 .3 21.3 12 12 23.7 2.7 12Z",
    details: [
      [LIGHT, "M12 .3v6L7.5 12H2.7Z"],
      [SHADE, "M12 23.7v-6l4.5-5.7h4.8Z"],
      [GLOW, "M12 6.3l4.5 5.7-4.5 5.7L7.5 12Z"],
    ],
  },
  {
    name: ["green square", "绿色方块", "綠色方塊"],
    colour: "#25b866",
    shape: "M4.5 3h15L21 4.5v15L19.5 21h-15L3 19.5v-15Z",
    details: [
      [LIGHT, "M4.5 3h15l.8.8L17 7H7v10l-3.2 3.3-.8-.8v-15Z"],
      [SHADE, "M19.5 21h-15l-.7-.7L7 17h10V7l3.3-3.2.7.7v15Z"],
    ],
  },
  {
    name: ["violet triangle", "紫色三角", "紫色三角"],
    colour: "#a56bff",
    shape: "M12 1.5 23.2 21H.8Z",
    details: [
      [LIGHT, "M12 1.5V9l-4.7 8.2L.8 21Z"],
      [SHADE, "M.8 21l6.5-3.8h9.4l6.5 3.8Z"],
      [GLOW, "M12 9l4.7 8.2H7.3Z"],
    ],
  },
  {
    name: ["orange ring", "橙色圆环", "橘色圓環"],
    colour: "#ff942e",
    shape: "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12ZM9.3 7.3 6.6 12l2.7 4.7h5.4l2.7-4.7-2.7-4.7Z",
    details: [
      [GLOW, "M6.5 2.5h11l-2.8 4.8H9.3L6.6 12H1Z"],
      [SHADE, "M17.5 21.5h-11l2.8-4.8h5.4l2.7-4.7H23Z"],
    ],
  },
  {
    name: ["white cross", "白色十字", "白色十字"],
    colour: "#f1f6fb",
    shape:
      "M6.2 1.5 12 7.3l5.8-5.8 4.7 4.7-5.8 5.8 5.8 5.8-4.7 4.7-5.8-5.8-5.8 5.8-4.7-4.7L7.3 12 1.5 6.2Z",
    details: [["#3c5a8c40", "M3.8 20.2 12 12l8.2 8.2-2.4 2.3-5.8-5.8-5.8 5.8Z"]],
  },
  {
    name: ["pink heart", "粉色爱心", "粉色愛心"],
    colour: "#ff9bd2",
    shape:
      "M12 22.5C5 17 1 13 1 8.3A5.9 5.9 0 0 1 12 6.5a5.9 5.9 0 0 1 11 1.8C23 13 19 17 12 22.5Z",
    details: [
      [SHADE, "M23 8.3C23 13 19 17 12 22.5v-3c5-3.5 9-7 11-11.2Z"],
      [LIGHT, "M3.2 9a3.8 3.8 0 0 1 4-3.8v2A2 2 0 0 0 5.2 9Z"],
    ],
  },
];
