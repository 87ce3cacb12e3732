import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { BoardView } from "../../board/BoardView";
import { KEYS_HELP_ID } from "../../board/InteractiveCells";
import { useTimeout } from "../../browser/hooks";
import { Button, IconButton } from "../../components/buttons";
import { definitionOf } from "../../games";
import { seconds, text } from "../../i18n/analysis";
import { text as common } from "../../i18n/common";
import { reasonText } from "../../i18n/race";
import type { CostlyPosition, GameAnalysis, Rules } from "../../protocol";
import { Exercise } from "./exercise";
import { inWords, Marks, marksOf } from "./Marks";

/** How long the board shows what a weaker move did, before the position is set up again. */
const SHOWN_MS = 900;

interface Props {
  rules: Rules;
  unit: GameAnalysis["loss_unit"];
  positions: readonly CostlyPosition[];
  first: number;
  /** The player has found the answer, or has asked for it. */
  onAnswered: (position: CostlyPosition) => void;
  close: () => void;
}

/** A dialog in which the player looks for the better move, one position after another. */
export function Retry({ rules, unit, positions, first, onAnswered, close }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing the dialog before removing it restores the focus.
  const leave = () => dialog.current?.close();
  const [at, setAt] = useState(first);
  const position = positions[at] as CostlyPosition;
  const exercise = useMemo(() => new Exercise(position, rules), [position]);
  const { animator, controller, board } = exercise;
  const [latest, hasMoved] = [exercise.latestTry.value, exercise.hasMoved.value];
  const [isSolved, isShown] = [latest?.verdict === "best", exercise.isShown.value];

  const isAtRest = hasMoved && !isSolved && !animator.isPlaying.value;
  useTimeout(isAtRest ? SHOWN_MS : null, () => exercise.setUp(), [latest]);
  useLayoutEffect(() => {
    if (isSolved || isShown) onAnswered(position);
  }, [isSolved, isShown, position]);

  /** The board after a try has gaps and is not the position, so it takes no input. */
  const guard = (event: Event) => hasMoved && event.stopPropagation();
  const onKeyDownCapture = (event: KeyboardEvent) => {
    // The board would take every Escape for itself.
    if (event.key === "Escape" && controller.selected.peek() === null) leave();
    else guard(event);
  };
  const marks = hasMoved ? [] : marksOf(position, isShown);
  const answers = marks.filter(({ option }) => option.loss === 0);
  const isLast = at + 1 === positions.length;
  return (
    <dialog ref={dialog} class="confirm retry" aria-labelledby="retry" onClose={close}>
      <header class="spread">
        <h2 id="retry">{text.positionTitle(position)}</h2>
        <IconButton icon="cross" label={common.close} press={leave} />
      </header>
      <div
        class="retry-board"
        onPointerDownCapture={guard}
        onClickCapture={guard}
        onKeyDownCapture={onKeyDownCapture}
      >
        <BoardView
          {...{ animator, controller, rules }}
          overlay={(fit) => (
            <>
              <Marks {...{ marks, board, rules, fit }} />
              <p class="sr-only" role="status">
                {inWords(answers, fit)}
              </p>
            </>
          )}
        />
      </div>
      <p id={KEYS_HELP_ID} hidden>
        {text.keys}
      </p>
      <p role="status" class={isSolved ? "answer solved" : "answer"}>
        {answerTo(exercise, unit, rules)}
      </p>
      <div class="actions">
        <Button press={() => (isSolved ? exercise.restart() : exercise.show())}>
          {isSolved ? text.again : text.showMe}
        </Button>
        <Button variant={isSolved ? "primary" : ""} press={isLast ? leave : () => setAt(at + 1)}>
          {isLast ? text.done : text.next}
        </Button>
      </div>
    </dialog>
  );
}

function answerTo(exercise: Exercise, unit: Props["unit"], rules: Rules): string {
  const [mistake, latest] = [exercise.controller.mistake.value, exercise.latestTry.value];
  if (mistake) return reasonText(mistake.reason, rules);
  if (!latest) return exercise.isShown.value ? text.shown[unit] : text.task[unit];
  if (unit === "points")
    return text.verdicts[latest.verdict](definitionOf(rules.game).score(latest.points));
  return text.found(seconds(latest.ms), seconds(exercise.position.think_ms));
}
