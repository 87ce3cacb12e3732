import { useState } from "preact/hooks";
import { useWindowEvents } from "../browser/hooks";
import { router } from "../browser/router";
import { Icon } from "../components/Icon";
import { PageLayout } from "../components/PageLayout";
import { errorText } from "../i18n/errors";
import { text } from "../i18n/replay";
import { flawText } from "../i18n/replayFlaws";
import { text as watch } from "../i18n/watch";
import { sendFile } from "../net/upload";
import type { Message, Refusal } from "../protocol";

type Rejection = Refusal | Extract<Message, { type: "replay_refused" }>;
type State = { name: string; refusal?: Rejection } | null;

export function OpenFile() {
  const [state, setState] = useState<State>(null);
  const isBusy = state !== null && !state.refusal;
  const open = async (file: File | undefined) => {
    if (!file || isBusy) return;
    const arrival = router.navigations.peek();
    setState({ name: file.name });
    const answer = await sendFile(file, { type: "open_replay" }, "replay_opened", "replay_refused");
    if (answer.type !== "replay_opened") setState({ name: file.name, refusal: answer });
    else if (router.navigations.peek() === arrival) router.go(`/replay/${answer.id}`);
  };
  const isHovering = useDrop(open);
  return (
    <PageLayout title={watch.openReplay} class="column narrow">
      <h1>{watch.openReplay}</h1>
      <label class={isHovering ? "drop-zone hovering" : "drop-zone"}>
        <Icon name="upload" />
        <span class="button primary">{text.chooseFile}</span>
        <span class="muted">{text.orDrop}</span>
        <input
          type="file"
          class="sr-only"
          accept=".json,application/json"
          onChange={({ currentTarget }) => {
            void open(currentTarget.files?.[0]);
            // Otherwise the same file could not be chosen again after it was corrected.
            currentTarget.value = "";
          }}
        />
      </label>
      <div role="status" class="file-status">
        {isBusy && <p>{text.checking(state.name)}</p>}
        {state?.refusal && (
          <div class="warning">
            <b>{text.notOpened(state.name)}</b>
            <p>{reasonFor(state.refusal)}</p>
          </div>
        )}
      </div>
      <p class="muted">{text.filesAre}</p>
    </PageLayout>
  );
}

function reasonFor(rejection: Rejection): string {
  if (rejection.type === "replay_refused") return flawText(rejection.flaw);
  if (rejection.code === "not_now") return text.noRoomForFile;
  return rejection.code === "too_large" ? text.tooLarge : errorText(rejection.code);
}

/**
 * Accepts a file dropped anywhere in the window. One that missed the box would replace the page.
 */
function useDrop(open: (file: File | undefined) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  useWindowEvents(["dragover", "dragleave", "drop"], (event) => {
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer?.files[0]);
  });
  return isHovering;
}
