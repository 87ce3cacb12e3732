import type { ComponentChildren } from "preact";
import { PageLayout } from "./PageLayout";

interface Props {
  title: string;
  /** A line above the title. */
  subject?: string;
  detail?: string;
  /** Links and buttons. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A page that says or asks one thing. */
export function StatusPage({ title, subject, detail, actions, children }: Props) {
  return (
    <PageLayout title={title} class="status-page">
      <div class="card">
        {subject && <p class="muted">{subject}</p>}
        <h1 aria-live="polite">{title}</h1>
        {detail && <p>{detail}</p>}
        {children}
        {actions && <div class="actions">{actions}</div>}
      </div>
    </PageLayout>
  );
}
