import { text } from "../text/shell";
import { Button } from "./Button";

interface Props {
  hasFailed: boolean;
  retry: () => void;
  /** What to say if it is less than the page that is missing. */
  failure?: string;
}

/** Stands where something that is being fetched will be. */
export function Unfetched({ hasFailed, retry, failure = text.notLoaded }: Props) {
  return (
    <div class="empty" role="status">
      <p>{hasFailed ? failure : text.loading}</p>
      {hasFailed && <Button press={retry}>{text.tryAgain}</Button>}
    </div>
  );
}
