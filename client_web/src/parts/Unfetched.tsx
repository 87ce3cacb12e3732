import { text } from "../text/shell";

/** Stands where something that is being fetched will be. */
export function Unfetched({ hasFailed, retry }: { hasFailed: boolean; retry: () => void }) {
  return (
    <div class="empty" role="status">
      <p>{hasFailed ? text.notLoaded : text.loading}</p>
      {hasFailed && (
        <button type="button" class="button" onClick={retry}>
          {text.tryAgain}
        </button>
      )}
    </div>
  );
}
