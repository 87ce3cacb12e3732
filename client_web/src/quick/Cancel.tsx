import { PageLink } from "../parts/PageLink";
import { text } from "../text/shell";

export function Cancel() {
  return (
    <PageLink to="/" class="button" how="replaceState">
      {text.cancel}
    </PageLink>
  );
}
