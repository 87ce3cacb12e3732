import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { notice } from "../browser/notice";
import { router } from "../browser/router";
import { Button } from "../components/buttons";
import { JoinStatus } from "../components/JoinStatus";
import { PageLoadStatus } from "../components/loading";
import { HomePage } from "../home/HomePage";
import { text } from "../i18n/common";
import { text as seats } from "../i18n/seats";
import { session, wasRevoked } from "../net/session";
import { roomSubscription } from "../state/roomSubscription";
import { PAGES } from "./pages";

export function App() {
  return (
    <>
      <CurrentPage />
      <Notice />
    </>
  );
}

function CurrentPage() {
  // An old tab may get a game that it does not know. The error page then offers a reload.
  const [error, recover] = useErrorBoundary((error) => console.error(error));
  useLayoutEffect(() => {
    if (error) recover();
  }, [router.navigations.value]);
  const { page, parts } = router.route.value;
  // The admin page goes by its key, and may have banned this browser's own guest.
  const isBanned = roomSubscription.joinError.value === "banned" && page !== "admin";
  const Page = isBanned ? JoinStatus : (PAGES[page] ?? HomePage);
  return error ? <PageLoadStatus hasFailed /> : <Page parts={parts} />;
}

function Notice() {
  const phase = roomSubscription.store.value?.replica.value.room.phase;
  // The race screen and `JoinStatus` show a lost connection themselves.
  const isShownElsewhere =
    phase === "countdown" || phase === "playing" || roomSubscription.joinError.value;
  const isReconnecting = session.socket.state.value === "reconnecting" && !isShownElsewhere;
  const words = notice.value ?? (isReconnecting ? text.reconnecting : null);
  return (
    <div class="notice" role="status">
      {wasRevoked.value && (
        <p class="lasting">
          {seats.revoked}
          <Button
            variant="small"
            press={() => {
              wasRevoked.value = false;
            }}
          >
            {seats.understood}
          </Button>
        </p>
      )}
      {words && <p class={notice.value ? undefined : "deferred"}>{words}</p>}
    </div>
  );
}
