import { useEffect, useMemo, useState } from "preact/hooks";
import { BoardView } from "../board/BoardView";
import { Demonstration } from "../board/demonstration";
import { spot, wantsStillness } from "../board/motion";
import { lookOf } from "../games";
import { Icon } from "../parts/Icon";
import { say } from "../text/phrases";
import { text } from "../text/race";
import { IconButton } from "./IconButton";
import "./how-to.css";

/** Ten seconds of a game on a small board, over and over. It fills the width that it is given. */
export function HowTo({ game }: { game: string }) {
  const { lesson, title } = lookOf(game);
  const show = useMemo(() => new Demonstration(lesson), [lesson]);
  const [isPaused, setPaused] = useState(wantsStillness);
  useEffect(() => (isPaused ? undefined : show.run()), [show, isPaused]);
  const [row, column] = show.finger.value;
  const captions = lesson.parts.map(({ caption }) => say(caption));
  return (
    <figure class="how-to" aria-label={text.howToPlay(title)}>
      <BoardView stage={show.stage} rules={lesson.rules} shownHand={show.hand}>
        <div class="flourishes over">
          <div class="spot finger" style={spot([column, row])}>
            <Icon name="finger" />
          </div>
        </div>
      </BoardView>
      <figcaption>
        {/* All take up room, so that nothing shifts. A still picture needs them all in sight. */}
        <ol class={wantsStillness() ? "all" : undefined}>
          {captions.map((caption, part) => (
            <li key={caption} aria-current={part === show.part.value}>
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
