import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { notice } from "../browser/notice";
import { router } from "../browser/router";
import { HomePage } from "../home/HomePage";
import { session } from "../net/session";
import { Door } from "../parts/Door";
import { NotLoaded } from "../parts/NotLoaded";
import { visit } from "../state/visit";
import { text } from "../text/shell";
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
  // An old tab may be shown a game that it does not know, and must still offer a way on.
  const [error, recover] = useErrorBoundary((error) => console.error(error));
  useLayoutEffect(() => {
    if (error) recover();
  }, [router.arrivals.value]);
  const { page, parts } = router.route.value;
  const Page = visit.shutOut.value === "banned" ? Door : (PAGES[page] ?? HomePage);
  return error ? <NotLoaded hasFailed /> : <Page parts={parts} />;
}

function Notice() {
  const phase = visit.table.value?.mirror.value.room.phase;
  // A race and the door say it in their own way.
  const explained = phase === "countdown" || phase === "playing" || visit.shutOut.value;
  const lost = session.line.state.value === "reconnecting" && !explained;
  const words = notice.value ?? (lost ? text.reconnecting : null);
  return (
    <div class="notice" role="status">
      {words && <p class={notice.value ? undefined : "patient"}>{words}</p>}
    </div>
  );
}
