import type { Link } from "../../protocol";
import type { Tutorial } from "../definition";

export const tutorial: Tutorial<Link> = {
  rules: {
    game: "link",
    rows: 3,
    columns: 6,
    patterns: 7,
    map: "full",
    seconds: 10,
    gravity: "none",
    around: false,
  },
  rows: ["1..125", "348342", "59..98"],
  parts: [
    {
      caption: [
        "Pick two equal tiles that a path can join.",
        "点两个相同的图案，连得上就消除。",
        "點兩個相同的圖案，連得起來就消除。",
      ],
      picks: [
        [0, 0],
        [0, 3],
      ],
    },
    {
      caption: ["The path may turn twice.", "连线最多可以转两个弯。", "連線最多可以轉兩個彎。"],
      picks: [
        [1, 0],
        [1, 3],
      ],
    },
    {
      caption: ["It cannot cross other tiles.", "连线不能穿过别的方块。", "連線不能穿過別的方塊。"],
      picks: [
        [2, 0],
        [0, 5],
      ],
    },
  ],
};
