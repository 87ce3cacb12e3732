import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../i18n/common";
import { IconButton } from "./buttons";
import { ErrorMessage } from "./fields";
import "./dialog.css";

interface Props {
  title: string;
  close: () => void;
  problem?: string | null;
  /** The dialog offers several actions, so no field gets the focus or opens a phone's keyboard. */
  isMenu?: boolean;
  children: ComponentChildren;
}

export function Dialog({ title, close, problem, isMenu, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    element?.showModal();
    return () => {
      element?.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog ref={dialog} class="confirm host-dialog" aria-labelledby={id} onClose={close}>
      <div class="column">
        <h2 id={id} tabIndex={isMenu ? -1 : undefined}>
          {title}
        </h2>
        {children}
        {problem && <ErrorMessage words={problem} />}
      </div>
      <IconButton icon="cross" label={text.close} press={close} />
    </dialog>
  );
}
