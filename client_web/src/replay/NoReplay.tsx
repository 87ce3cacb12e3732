import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { text as daily } from "../i18n/daily";
import { text } from "../i18n/replay";
import { text as watch } from "../i18n/watch";
import type { Fetched } from "../net/useJson";

/** A placeholder for a replay that is loading, missing or still secret. */
export function NoReplay({ failure, retry }: Pick<Fetched<unknown>, "failure" | "retry">) {
  return (
    <PageLayout title={text.replay} class="status-page">
      {failure === "missing" ? (
        <div class="card">
          <h1>{text.missing}</h1>
          <p class="muted">{text.missingWhy}</p>
          <div class="actions">
            <PageLink to="/replay" class="button">
              {watch.openReplay}
            </PageLink>
          </div>
        </div>
      ) : failure === "forbidden" ? (
        <div class="card">
          <h1>{daily.secretReplay}</h1>
          <p class="muted">{daily.sealed}</p>
          <PageLink to="/daily" class="button primary">
            {daily.toToday}
          </PageLink>
        </div>
      ) : (
        <LoadStatus hasFailed={failure !== null} retry={retry} />
      )}
    </PageLayout>
  );
}
