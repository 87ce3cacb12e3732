import { PageLink } from "./PageLink";

export function Brand() {
  return (
    <PageLink to="/" class="brand">
      <img src="/icon.svg" alt="" width="32" height="32" />
      <span>tilerace</span>
    </PageLink>
  );
}
