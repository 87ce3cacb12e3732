import { useLayoutEffect, useRef } from "preact/hooks";
import { text as common } from "../i18n/common";
import { text } from "../i18n/mass";
import { playerName } from "../i18n/names";
import type { Rules } from "../protocol";
import { type Finisher, figureOf } from "./runners";
import "./places.css";

interface Props {
  finishers: readonly Finisher[];
  rules: Rules;
  /** This seat's row is marked, and scrolled to. */
  mine?: number | null;
}

export function Places({ finishers, rules, mine }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [box, row] = [list.current, list.current?.querySelector<HTMLElement>(".own")];
    if (box && row) box.scrollTop = row.offsetTop - (box.clientHeight - row.clientHeight) / 2;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol ref={list} class="places" aria-label={text.places} tabIndex={0}>
      {finishers.map((finisher) => (
        <li key={finisher.seat} class={finisher.seat === mine ? "own" : undefined}>
          <b class={`medal place-${finisher.place}`}>{finisher.place}</b>
          <bdi>{playerName(finisher.player)}</bdi>
          {finisher.seat === mine && <small>{common.you}</small>}
          <span>{figureOf(finisher, rules)}</span>
        </li>
      ))}
    </ol>
  );
}
