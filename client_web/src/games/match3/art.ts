import type { Art } from "./look";

export const GEMS: readonly Art[] = [
  {
    name: "red ball",
    colour: "#ff5a5f",
    shape: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20Z",
    shine: "M5 12a7 7 0 0 1 7-7v2.6A4.4 4.4 0 0 0 7.6 12Z",
  },
  {
    name: "yellow star",
    colour: "#ffd23f",
    shape: "M12 1l3.5 6.8 7.5 1.2-5.4 5.4 1.2 7.6L12 18.5 5.2 22l1.2-7.6L1 9l7.5-1.2Z",
    shine: "M12 4v8.5L4 10l5.3-.9Z",
  },
  {
    name: "blue diamond",
    colour: "#4cb5ff",
    shape: "M12 .8 22 12 12 23.2 2 12Z",
    shine: "M12 3.5V12H4.4Z",
  },
  {
    name: "green square",
    colour: "#4fd67a",
    shape: "M6 3h12l3 3v12l-3 3H6l-3-3V6Z",
    shine: "M6.8 5H17l-2.5 3H8v6.5L5 17V6.8Z",
  },
  {
    name: "violet triangle",
    colour: "#c08bff",
    shape: "M12 1.5 23 21H1Z",
    shine: "M12 5.5v9L4.2 19.2Z",
  },
  {
    name: "orange ring",
    colour: "#ff9a3d",
    shape: "M6.5 2.5h11L23 12l-5.5 9.5h-11L1 12ZM12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8Z",
    shine: "M7.6 4.5h8l-1.4 1.9H8.7L5.5 12H3.3Z",
  },
  {
    name: "white cross",
    colour: "#e9f1f7",
    shape: "M8.3 1.5h7.4v6.8h6.8v7.4h-6.8v6.8H8.3v-6.8H1.5V8.3h6.8Z",
  },
  {
    name: "pink drop",
    colour: "#ff8fcb",
    shape: "M12 1c4.5 5.5 8 9.5 8 14a8 8 0 0 1-16 0c0-4.5 3.5-8.5 8-14Z",
    shine: "M11 5.5C8 9.5 6.3 12 6.3 15h2.4c0-2.5.8-5.5 2.3-9.5Z",
  },
];
