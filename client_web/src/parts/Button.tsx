import type { ComponentChildren } from "preact";

interface Props {
  /** Further classes, such as `primary` or `small danger`. */
  look?: string;
  /** It keeps the focus, which a disabled button would lose. */
  isOff?: boolean;
  press: () => unknown;
  label?: string;
  children: ComponentChildren;
}

export function Button({ look = "", isOff, press, label, children }: Props) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-disabled={isOff}
      aria-label={label}
      onClick={() => isOff || press()}
    >
      {children}
    </button>
  );
}
