import type { ComponentChildren } from "preact";
import { router } from "../browser/router";
import { text } from "../i18n/race";
import { toggleMute } from "../sound";
import { muted } from "../sound/synth";
import { Icon, type IconName } from "./Icon";

interface Pressable {
  /** Sets `aria-disabled`, because a button with `disabled` would lose the focus. */
  isDisabled?: boolean;
  /** Takes every click of a quick run, as a button that steps or turns pages should. */
  repeats?: boolean;
  press: () => unknown;
}

/** The second half of a double click would undo the first, or press what has taken its place. */
export function clickHandler({ isDisabled, repeats, press }: Pressable) {
  return ({ detail }: MouseEvent) => {
    if (!isDisabled && (repeats || detail < 2)) press();
  };
}

interface ButtonProps extends Pressable {
  /** Further classes, such as `primary` or `small danger`. */
  variant?: string;
  label?: string;
  children: ComponentChildren;
}

export function Button({ variant = "", label, children, ...action }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${variant}`}
      aria-disabled={action.isDisabled}
      aria-label={label}
      onClick={clickHandler(action)}
    >
      {children}
    </button>
  );
}

interface IconButtonProps extends Pressable {
  icon: IconName;
  label: string;
  disabled?: boolean;
  "aria-pressed"?: boolean;
}

export function IconButton({ icon, label, press, isDisabled, repeats, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={isDisabled}
      onClick={clickHandler({ isDisabled, repeats, press })}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}

export function MuteButton() {
  return (
    <IconButton
      icon={muted.value ? "muted" : "sound"}
      label={text.mute}
      aria-pressed={muted.value}
      press={toggleMute}
    />
  );
}

interface PageLinkProps {
  to: string;
  how?: "replaceState";
  /** Runs before this tab follows the link. */
  before?: () => void;
  class?: string;
  title?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

export function PageLink({ to, how, before, ...rest }: PageLinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    before?.();
    router.go(to, how);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
