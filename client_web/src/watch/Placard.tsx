import type { ComponentChildren } from "preact";

export function Placard({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="placard">
      <p class="placard-title" role="status">
        {title}
      </p>
      {children}
    </div>
  );
}
