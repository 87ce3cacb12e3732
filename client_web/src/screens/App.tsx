import { Home } from "../home/Home";
import { notice } from "../notice";
import { PAGES } from "../pages";
import { router } from "../router";
import { session } from "../session";
import { text } from "../text/shell";
import { visit } from "../visit";
import { Door } from "./Door";

export function App() {
  const { page, parts } = router.route.value;
  const Page = visit.shutOut.value === "banned" ? Door : (PAGES[page] ?? Home);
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
