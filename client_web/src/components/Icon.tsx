/** Strokes on a 24 x 24 grid. */
export const ICONS = {
  play: "M4 4h6v6H4zM14 14h6v6h-6zM10 7h7v7",
  podium: "M3 20v-7h6v7M9 20V5h6v15M15 20V10h6v10H3",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 4 5.5M17 6h3.5q0 5-4 5.5M12 15v5M8 20h8",
  more: "M5 11a1 1 0 1 0 0 2a1 1 0 1 0 0-2M12 11a1 1 0 1 0 0 2a1 1 0 1 0 0-2M19 11a1 1 0 1 0 0 2a1 1 0 1 0 0-2",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7M2.5 19.5c1-3 3.5-4.5 6.5-4.5s5.5 1.5 6.5 4.5M15.5 5.3a3.5 3.5 0 0 1 0 6.4M18 15.3q2.6 1 3.5 4.2",
  globe: "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5z",
  sun: "M12 8a4 4 0 1 0 0 8a4 4 0 1 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  bolt: "M13 3L5 14h6l-1 7l9-11h-6z",
  swords:
    "M4 4h3l11 11M4 4v3l11 11M13 20l7-7M17 17l3.5 3.5M20 4h-3l-3 3M20 4v3l-3 3M4 13l7 7M7 17l-3.5 3.5M6 15l1.5-1.5M9 18l1.5-1.5",
  swap: "M8 20V5M4 8.5L8 4.5l4 4M16 4v15M12 15.5l4 4l4-4",
  cross: "M6 6l12 12M18 6L6 18",
  pencil: "M4 20l1-4.5L16 4.5L19.5 8l-11 11zM13.5 7l3.5 3.5",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  eye: "M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12M12 9.2a2.8 2.8 0 1 0 0 5.6a2.8 2.8 0 1 0 0-5.6",
  share: "M12 15V4M8 7.5L12 3.5l4 4M7 11H5v9h14v-9h-2",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  back: "M14.5 6l-6 6l6 6",
  forward: "M9.5 6l6 6l-6 6",
  previous: "M6 6v12M18 6l-8 6l8 6z",
  next: "M18 6v12M6 6l8 6l-8 6z",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5L16.5 9M5 20h14",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 9.5v2M14.5 9.5v2",
  replay: "M8 5v14l11-7z",
  restart: "M4.5 4.5v5h5M5 9.5A7.5 7.5 0 1 1 4.7 14",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM15.5 9a4.5 4.5 0 0 1 0 6M18 6.2a8.5 8.5 0 0 1 0 11.6",
  muted: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM16 9.5l5 5M21 9.5l-5 5",
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8ZM10 20.5h4",
  flag: "M6 21V4c4-2 7 3 13 .5v9c-6 2.5-9-2.5-13-.5",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9 9.5v1M15 9.5v1M8.5 14.5q3.5 3.5 7 0",
  crown: "M4 8l4.5 4L12 5.5l3.5 6.5L20 8l-1.5 10h-13Z",
  snowflake:
    "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9.5 3.5L12 6l2.5-2.5M9.5 20.5L12 18l2.5 2.5M3.4 10L6.8 9l-.9-3.4M20.6 14l-3.4 1l.9 3.4M3.4 14l3.4 1l-.9 3.4M20.6 10l-3.4-1l.9-3.4",
  shield: "M12 3l8 3q0 11-8 15Q4 17 4 6Z",
  chart: "M4 4v16h16M8 15l3.5-5l3.5 3l4.5-6",
  calendar: "M4 6h16v14H4zM4 11h16M8 3.5V8M16 3.5V8",
  pause: "M9 6v12M15 6v12",
  finger: "M8 13.5V3.5a2 2 0 0 1 4 0V9l7 1.5q1.5.5 1.3 2.5L19 21H9.5L4 14.5q1.5-2.5 4 .5Z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
