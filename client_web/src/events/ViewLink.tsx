import type { ComponentChildren } from "preact";
import { router } from "../browser/router";
import { pathOf } from "./model/sections";
import { useScene } from "./scene";

interface Props {
  view: string;
  class?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

/** Changes the part under the tabs, and keeps the focus and the scroll where they are. */
export function ViewLink({ view, ...rest }: Props) {
  const path = pathOf(useScene().event.id, view);
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // Back leads from someone's matches to the table in which they were found.
    router.rewrite(path, view.startsWith("entrant:") ? "pushState" : "replaceState");
    const tabs = document.querySelector(".event-tabs");
    const top = tabs?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > 0.8 * innerHeight) tabs?.scrollIntoView();
  };
  return <a href={path} onClick={follow} {...rest} />;
}
