import type { ComponentChildren } from "preact";
import { router } from "../router";

interface LinkProps {
  to: string;
  how?: "replaceState";
  class?: string;
  title?: string;
  "aria-current"?: "page";
  children: ComponentChildren;
}

export function PageLink({ to, how, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    router.go(to, how);
  };
  return <a href={to} onClick={follow} {...rest} />;
}

export function Brand() {
  return (
    <PageLink to="/" class="brand">
      <img src="/icon.svg" alt="" width="32" height="32" />
      <span>tilerace</span>
    </PageLink>
  );
}
