import { notice } from "../browser/notice";
import { router } from "../browser/router";
import { HomePage } from "../home/HomePage";
import { session } from "../net/session";
import { Door } from "../parts/Door";
import { visit } from "../state/visit";
import { text } from "../text/shell";
import { PAGES } from "./pages";

export function App() {
  const { page, parts } = router.route.value;
  const Page = visit.shutOut.value === "banned" ? Door : (PAGES[page] ?? HomePage);
  return (
    <>
      <Page parts={parts} />
      <Notice />
    </>
  );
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
