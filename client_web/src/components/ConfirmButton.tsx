import { useState } from "preact/hooks";
import { Button } from "./buttons";
import { Confirm } from "./Confirm";

interface Props {
  /** With null, the button acts without asking. */
  warning: string | null;
  /** The words that agree, if they are not the button's own. */
  action?: string;
  act: () => unknown;
  variant?: string;
  label?: string;
  isDisabled?: boolean;
  children: string;
}

/** A button that asks first, for something that cannot be undone. */
export function ConfirmButton({ warning, action, act, ...button }: Props) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} press={warning === null ? act : () => setAsking(true)} />
      {isAsking && warning !== null && (
        <Confirm
          warning={warning}
          action={action ?? button.children}
          act={act}
          close={() => setAsking(false)}
        />
      )}
    </>
  );
}
