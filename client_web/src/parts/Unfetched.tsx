import { text } from "../text/shell";
import { Button } from "./Button";

/** Stands where something that is being fetched will be. */
export function Unfetched({ hasFailed, retry }: { hasFailed: boolean; retry: () => void }) {
  return (
    <div class="empty" role="status">
      <p>{hasFailed ? text.notLoaded : text.loading}</p>
      {hasFailed && <Button press={retry}>{text.tryAgain}</Button>}
    </div>
  );
}
