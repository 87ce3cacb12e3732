import type { Fetched } from "../net/useJson";
import { Frame } from "../parts/Frame";
import { PageLink } from "../parts/PageLink";
import { Unfetched } from "../parts/Unfetched";
import { text } from "../text/replay";
import { text as watch } from "../text/watch";

/** In place of a replay that is on its way, or is not there. */
export function NoReplay({ trouble, retry }: Omit<Fetched<unknown>, "data">) {
  return (
    <Frame title={text.replay} class="door">
      {trouble === "missing" ? (
        <div class="card">
          <h1>{text.missing}</h1>
          <p class="aside">{text.missingWhy}</p>
          <div class="actions">
            <PageLink to="/replay" class="button">
              {watch.openReplay}
            </PageLink>
          </div>
        </div>
      ) : (
        <Unfetched hasFailed={trouble !== null} retry={retry} />
      )}
    </Frame>
  );
}
