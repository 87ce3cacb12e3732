import { PageLink } from "../components/buttons";
import { LoadStatus } from "../components/loading";
import { PageLayout } from "../components/PageLayout";
import { StatusPage } from "../components/StatusPage";
import { text as daily } from "../i18n/daily";
import { text } from "../i18n/replay";
import { text as watch } from "../i18n/watch";
import type { Fetched } from "../net/useJson";

/** A placeholder for a replay that is loading, missing or still secret. */
export function NoReplay({ failure, retry }: Pick<Fetched<unknown>, "failure" | "retry">) {
  if (failure === "missing") {
    const toFile = (
      <PageLink to="/replay" class="button">
        {watch.openReplay}
      </PageLink>
    );
    return <StatusPage title={text.missing} detail={text.missingWhy} actions={toFile} />;
  }
  if (failure === "forbidden") {
    const toToday = (
      <PageLink to="/daily" class="button primary">
        {daily.toToday}
      </PageLink>
    );
    return <StatusPage title={daily.secretReplay} detail={daily.sealed} actions={toToday} />;
  }
  return (
    <PageLayout title={text.replay} class="status-page">
      <LoadStatus hasFailed={failure !== null} retry={retry} />
    </PageLayout>
  );
}
