import { useEffect, useMemo, useState } from "preact/hooks";
import { BoardView } from "../board/BoardView";
import { Demonstration } from "../board/demonstration";
import { cellStyle } from "../board/fit";
import { prefersReducedMotion } from "../browser/dom";
import { definitionOf } from "../games";
import { say } from "../i18n/phrases";
import { text } from "../i18n/race";
import { IconButton } from "./buttons";
import { Icon } from "./Icon";
import "./how-to.css";

/** A looping ten-second demonstration of a game on a small board. It fills the available width. */
export function HowTo({ game }: { game: string }) {
  const { tutorial, title } = definitionOf(game);
  const demo = useMemo(() => new Demonstration(tutorial), [tutorial]);
  const [isPaused, setPaused] = useState(prefersReducedMotion);
  useEffect(() => (isPaused ? undefined : demo.run()), [demo, isPaused]);
  const [row, column] = demo.finger.value;
  const captions = tutorial.parts.map(({ caption }) => say(caption));
  return (
    <figure class="how-to" aria-label={text.howToPlay(title)}>
      <BoardView animator={demo.animator} rules={tutorial.rules} shownController={demo.controller}>
        <div class="board-overlay">
          <div class="on-cell finger" style={cellStyle([column, row])}>
            <Icon name="finger" />
          </div>
        </div>
      </BoardView>
      <figcaption>
        {/*
         * Hidden captions keep their space, so nothing shifts. With reduced motion, all are shown.
         */}
        <ol class={prefersReducedMotion() ? "all" : undefined}>
          {captions.map((caption, part) => (
            <li key={caption} aria-current={part === demo.part.value}>
              {caption}
            </li>
          ))}
        </ol>
        <IconButton
          icon={isPaused ? "replay" : "pause"}
          label={isPaused ? text.resume : text.pause}
          press={() => setPaused(!isPaused)}
        />
      </figcaption>
    </figure>
  );
}
