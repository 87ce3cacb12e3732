import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../i18n/common";
import { Button } from "./buttons";

interface Props {
  warning: string;
  action: string;
  /** It can be undone after all, so its button is not red. */
  isHarmless?: boolean;
  act: () => void;
  close: () => void;
  /** Shown above the warning. A text box in it can call `agree` on Enter. */
  children?: (agree: () => void) => ComponentChildren;
}

/** Asks before something that cannot be undone. */
export function Confirm({ warning, action, isHarmless, act, close, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const answer = (isYes: boolean) => {
    // Closing the dialog before removing it restores the focus.
    dialog.current?.close();
    if (isYes) act();
  };
  return (
    <dialog ref={dialog} class="confirm" aria-label={action} aria-describedby={id} onClose={close}>
      {children?.(() => answer(true))}
      <p id={id}>{warning}</p>
      <div class="actions">
        <Button press={() => answer(false)}>{text.cancel}</Button>
        <Button variant={isHarmless ? "" : "danger"} press={() => answer(true)}>
          {action}
        </Button>
      </div>
    </dialog>
  );
}
