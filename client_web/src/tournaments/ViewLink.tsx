import type { ComponentChildren } from "preact";
import { router } from "../browser/router";
import { useTournament } from "./context";
import { pathOf } from "./model/tabs";

interface Props {
  view: string;
  class?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

/** A link that changes the view under the tabs, and keeps the focus and the scroll position. */
export function ViewLink({ view, ...rest }: Props) {
  const path = pathOf(useTournament().tournament.id, view);
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // An entrant's matches get a history entry, so that Back returns to the table.
    router.rewrite(path, view.startsWith("entrant:") ? "pushState" : "replaceState");
    const tabs = document.querySelector(".tournament-tabs");
    const top = tabs?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > 0.8 * innerHeight) tabs?.scrollIntoView();
  };
  return <a href={path} onClick={follow} {...rest} />;
}
