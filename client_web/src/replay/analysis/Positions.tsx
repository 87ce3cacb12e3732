import { useMemo, useState } from "preact/hooks";
import { BoardAnimator } from "../../board/animator";
import { BoardView } from "../../board/BoardView";
import { fitBoard, sizeOf } from "../../board/fit";
import { useSize } from "../../browser/hooks";
import { Button } from "../../components/buttons";
import { definitionOf, shapeOf } from "../../games";
import { seconds, text } from "../../i18n/analysis";
import { minutesAndSeconds } from "../../i18n/units";
import { boardFrom } from "../../model/board";
import type { CostlyPosition, GameAnalysis, Rules, SeatAnalysis } from "../../protocol";
import { inWords, Marks, marksOf } from "./Marks";
import { endOf } from "./position";
import { Retry } from "./Retry";

interface Props {
  rules: Rules;
  unit: GameAnalysis["loss_unit"];
  own: SeatAnalysis;
  name: string;
}

/** Three boards with more columns than this would be too small side by side. */
const WIDE_BOARD = 12;

/** A player's costliest positions. Each keeps its answer back until it is found or asked for. */
export function Positions({ rules, unit, own, name }: Props) {
  const [answered, setAnswered] = useState<readonly CostlyPosition[]>([]);
  const [tried, setTried] = useState<number | null>(null);
  const setAnswer = (position: CostlyPosition, isShown: boolean) =>
    setAnswered((before) => [
      ...before.filter((it) => it !== position),
      ...(isShown ? [position] : []),
    ]);
  return (
    <section class="column" aria-labelledby="costliest">
      <h2 id="costliest">{text.costliest[unit](name)}</h2>
      {own.costliest.length === 0 && <p class="card">{text.nothingLost[unit]}</p>}
      <ol class={rules.columns > WIDE_BOARD ? "costly-positions wide" : "costly-positions"}>
        {own.costliest.map((position, at) => (
          <Position
            key={position.number}
            {...{ rules, unit, own, position }}
            rank={at + 1}
            showsAnswer={answered.includes(position)}
            setAnswer={(isShown) => setAnswer(position, isShown)}
            retry={() => setTried(at)}
          />
        ))}
      </ol>
      {tried !== null && (
        <Retry
          {...{ rules, unit }}
          positions={own.costliest}
          first={tried}
          onAnswered={(position) => setAnswer(position, true)}
          close={() => setTried(null)}
        />
      )}
    </section>
  );
}

interface PositionProps extends Omit<Props, "name"> {
  position: CostlyPosition;
  rank: number;
  showsAnswer: boolean;
  setAnswer: (isShown: boolean) => void;
  retry: () => void;
}

const TALLEST_BOARD = 420;

function Position(props: PositionProps) {
  const { rules, unit, own, position, rank, showsAnswer, setAnswer, retry } = props;
  const animator = useMemo(() => new BoardAnimator(boardFrom(position.board)), [position]);
  const [ref, size] = useSize();
  const shape = shapeOf(rules, { width: innerWidth, height: innerHeight });
  const fit = fitBoard(shape, { width: size?.width ?? 0, height: TALLEST_BOARD });
  const marks = marksOf(position, showsAnswer);
  const played = marks.filter(({ kind }) => kind === "played");
  const best = marks.filter(({ kind }) => kind === "best");
  const points = definitionOf(rules.game).score;
  const isTimed = unit === "ms";
  const others = position.options.length - played.length;
  return (
    <li class="card">
      <h3 class="spread">
        <span>
          <b class="rank-mark">{rank}</b>
          {text.positionTitle(position)} · {minutesAndSeconds(endOf(position, own) / 1000)}
        </span>
        <span class="change loss">
          {isTimed ? seconds(position.think_ms) : `−${points(position.loss)}`}
        </span>
      </h3>
      <div ref={ref} style={{ height: `${sizeOf(shape, fit).height}px` }}>
        <BoardView
          animator={animator}
          rules={rules}
          overlay={(fit) => <Marks board={animator.latest} {...{ marks, rules, fit }} />}
        />
      </div>
      <ul class="mark-key" aria-live="polite">
        {played[0] && (
          <li class="played">
            {isTimed ? text.played : text.playedFor(points(played[0].option.points))}
            <span class="sr-only"> {inWords(played, fit)}</span>
          </li>
        )}
        {best[0] && (
          <li class="best">
            {isTimed
              ? text.pairsDrawn(best.length, others)
              : text.bestFor(points(best[0].option.points))}
            <span class="sr-only"> {inWords(best, fit)}</span>
          </li>
        )}
      </ul>
      {isTimed && <p class="muted note">{text.pairsThere(position.options.length)}</p>}
      {!isTimed && rules.powers && <p class="muted note">{text.powersCount}</p>}
      <div class="actions">
        <Button variant="primary" press={retry}>
          {text.tryPosition}
        </Button>
        <Button press={() => setAnswer(!showsAnswer)}>
          {showsAnswer ? text.hide : text.show[unit]}
        </Button>
      </div>
    </li>
  );
}
