const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4Z";

const ICONS = {
  sound: `${SPEAKER}M15.5 9a4.5 4.5 0 0 1 0 6M18 6.2a8.5 8.5 0 0 1 0 11.6`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  hint: "M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8ZM10 20.5h4",
  flag: "M6 21V4c4-2 7 3 13 .5v9c-6 2.5-9-2.5-13-.5",
  smile: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM9 9.5v1M15 9.5v1M8.5 14.5q3.5 3.5 7 0",
  crown: "M4 8l4.5 4L12 5.5l3.5 6.5L20 8l-1.5 10h-13Z",
  lock: "M6 11h12v9H6ZM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5 18.5 12 8 18.5Z",
  finger: "M8 13.5V3.5a2 2 0 0 1 4 0V9l7 1.5q1.5.5 1.3 2.5L19 21H9.5L4 14.5q1.5-2.5 4 .5Z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class={`glyph ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
