import { text } from "../text/shell";
import { Frame } from "./Frame";
import { Unfetched } from "./Unfetched";

/** In place of a whole page: one that is on its way, or that only a reload can mend. */
export function NotLoaded({ hasFailed }: { hasFailed: boolean }) {
  return (
    <Frame title={hasFailed ? text.notLoaded : text.loading} class="door">
      <Unfetched hasFailed={hasFailed} retry={() => location.reload()} />
    </Frame>
  );
}
