import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusQuietly } from "../browser/focus";
import { router } from "../browser/router";
import { useTitle } from "../browser/useTitle";
import { TopBar } from "./TopBar";

interface Props {
  title: string;
  class?: string;
  children?: ComponentChildren;
}

let isFirstScreen = true;

/** The top bar and `<main>` of every screen but a race. */
export function Frame({ title, ...rest }: Props) {
  const main = useRef<HTMLElement>(null);
  useTitle(title);
  // As after a real page load, reading and tabbing start from the top of what is new.
  useLayoutEffect(() => {
    if (!isFirstScreen && main.current) {
      focusQuietly(main.current.querySelector("h1") ?? main.current);
      scrollTo(0, 0);
    }
    isFirstScreen = false;
  }, [router.arrivals.value]);
  return (
    <div class="page">
      <TopBar />
      <main ref={main} {...rest} />
    </div>
  );
}
