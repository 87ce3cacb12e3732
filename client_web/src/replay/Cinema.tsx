import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { wantsStillness } from "../board/motion";
import { Button } from "../parts/Button";
import type { Playback, Replay } from "../protocol";
import { text as race } from "../text/race";
import { text } from "../text/replay";
import { verdictOf } from "../text/verdict";
import { Boards } from "../watch/Boards";
import { seatsOf } from "../watch/contest";
import { Projector } from "./projector";
import { contestIn } from "./record";
import { Reel } from "./reel";
import { Timeline, Transport } from "./Transport";
import { useTransportKeys } from "./useTransportKeys";
import "../watch/show.css";

interface Props {
  replay: Replay;
  number: number;
  game: Playback;
  /** Null in the last game. */
  goOn: (() => void) | null;
}

/** One game of a replay, with its controls. */
export function Cinema({ replay, number, game, goOn }: Props) {
  const projector = useMemo(() => new Projector(new Reel(game, replay.players.length)), [game]);
  const [enlarged, enlarge] = useState<number | null>(null);
  const speed = useRef(1);
  useLayoutEffect(() => {
    projector.setSpeed(speed.current);
    if (!wantsStillness()) projector.play();
    return () => {
      projector.pause();
      speed.current = projector.speed.peek();
    };
  }, [projector]);
  useTransportKeys(projector, enlarged);
  const contest = contestIn(replay, number, projector);
  const seats = seatsOf(contest);
  const record = replay.games[number];
  const verdict =
    goOn && record ? race.gameWas(number + 1, verdictOf(record, seats)) : verdictOf(replay, seats);
  return (
    <section class="cinema" aria-label={text.replay}>
      <div class="cinema-field">
        <Boards key={number} contest={contest} enlarged={enlarged} enlarge={enlarge} />
        <div class="ending" role="status">
          {projector.isAtEnd.value && (
            <p>
              <b>{verdict}</b>
              {goOn && (
                <Button look="small primary" press={goOn}>
                  {text.nextGame}
                </Button>
              )}
            </p>
          )}
        </div>
      </div>
      <Timeline projector={projector} seats={seats} />
      <Transport projector={projector} seat={enlarged} />
    </section>
  );
}
