import type { ComponentChildren } from "preact";
import { TopBar } from "./TopBar";
import { useTitle } from "./useTitle";

interface Props {
  title: string;
  class?: string;
  children?: ComponentChildren;
}

/** The top bar and `<main>` of every screen but a race. */
export function Frame({ title, ...main }: Props) {
  useTitle(title);
  return (
    <div class="page">
      <TopBar />
      <main {...main} />
    </div>
  );
}
