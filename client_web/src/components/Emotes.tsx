import { useEffect, useRef, useState } from "preact/hooks";
import { useWindowEvents } from "../browser/hooks";
import { seatName } from "../i18n/names";
import { text } from "../i18n/race";
import type { Emote } from "../protocol";
import { playSound } from "../sound";
import type { RoomStore } from "../state/roomStore";
import { Icon } from "./Icon";
import "./emotes.css";

/** SVG paths for each emote's eyes and mouth. */
const FACES: Record<Emote, string> = {
  hello: "M8.5 8.5v2M15.5 8.5v2M7.5 14q4.5 5 9 0",
  good_luck: "M8.5 8.5v2M17.3 8l-3 1.7 3 1.3M8 15.5q5 2.5 8.5-1.5",
  wow: "M8.5 8.5v1M15.5 8.5v1M12 13a2.2 2.7 0 1 0 0 5.4 2.2 2.7 0 0 0 0-5.4",
  oops: "M6.5 8l3 1.8-3 1.7M17.5 8l-3 1.8 3 1.7M7.5 16.5l2.2-1.5 2.3 1.5 2.3-1.5 2.2 1.5",
  good_game: "M4.5 8.5h15M6.5 9v2h3.5V9M14 9v2h3.5V9M8.5 15.5q3.5 3 7 0",
  thanks: "M6.5 10.5q1.8-3 3.6 0M13.9 10.5q1.8-3 3.6 0M8.5 14.5h7q-3.5 5-7 0",
};

const EMOTES = Object.keys(FACES) as Emote[];

/**
 * The emote picker and speech bubbles. `spread` shows the choices without a button to open them.
 */
export function Emotes({ store, spread }: { store: RoomStore; spread?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const ref = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  const closePicker = () => {
    if (ref.current?.contains(document.activeElement)) opener.current?.focus();
    setOpen(false);
  };
  useWindowEvents(["pointerdown", "focusin", "keydown"], (event) => {
    if (!isOpen) return;
    if (event instanceof KeyboardEvent && event.key === "Escape") closePicker();
    else if (!ref.current?.contains(event.target as Node)) setOpen(false);
  });
  const send = (emote: Emote) => {
    store.send({ type: "emote", emote });
    closePicker();
  };
  const maySend = store.seat.value !== null && !store.replica.value.room.closed;
  return (
    <div class="emotes" ref={ref}>
      {maySend && !spread && (
        <button
          ref={opener}
          type="button"
          class="icon-button"
          aria-label={text.sendEmote}
          title={text.sendEmote}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name="smile" />
        </button>
      )}
      {maySend && (spread || isOpen) && (
        <fieldset class={spread ? "choices" : "choices floating"} aria-label={text.sendEmote}>
          {EMOTES.map((emote) => (
            <button key={emote} type="button" onClick={() => send(emote)}>
              <EmoteLabel emote={emote} />
            </button>
          ))}
        </fieldset>
      )}
      <Bubbles store={store} />
    </div>
  );
}

export function Bubbles({ store }: { store: RoomStore }) {
  const bubbles = store.bubbles.value;
  const { seats } = store.replica.value.room;
  const sounded = useRef(new WeakSet(bubbles)).current;
  useEffect(() => {
    if (bubbles.some((bubble) => !sounded.has(bubble))) playSound("emote");
    for (const bubble of bubbles) sounded.add(bubble);
  }, [bubbles]);
  return (
    <div class="bubbles" role="log">
      {bubbles.map(({ seat, emote }) => (
        <p key={`${seat} ${emote}`} class={`bubble seat-${seat}`}>
          <bdi>{seats[seat] && seatName(seats[seat])}</bdi> <EmoteLabel emote={emote} />
        </p>
      ))}
    </div>
  );
}

function EmoteLabel({ emote }: { emote: Emote }) {
  return (
    <>
      <svg class="emote" viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="11.5" />
        <path d={FACES[emote]} />
      </svg>
      <b>{text.emotes[emote]}</b>
    </>
  );
}
