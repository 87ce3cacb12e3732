import type { ComponentChildren } from "preact";
import { router } from "../browser/router";

interface Props {
  to: string;
  how?: "replaceState";
  class?: string;
  title?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

export function PageLink({ to, how, ...rest }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    router.go(to, how);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
