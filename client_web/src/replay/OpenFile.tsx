import { useState } from "preact/hooks";
import { router } from "../browser/router";
import { useWindowEvents } from "../browser/useWindowEvents";
import { sendFile } from "../net/upload";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import type { Message, Refusal } from "../protocol";
import { errorText } from "../text/errors";
import { explained } from "../text/flaws";
import { text } from "../text/replay";
import { text as watch } from "../text/watch";

type Rejection = Refusal | Extract<Message, { type: "replay_refused" }>;
type State = { name: string; refusal?: Rejection } | null;

export function OpenFile() {
  const [state, setState] = useState<State>(null);
  const isBusy = state !== null && !state.refusal;
  const open = async (file: File | undefined) => {
    if (!file || isBusy) return;
    const arrival = router.arrivals.peek();
    setState({ name: file.name });
    const answer = await sendFile(file, { type: "open_replay" }, "replay_opened", "replay_refused");
    if (answer.type !== "replay_opened") setState({ name: file.name, refusal: answer });
    else if (router.arrivals.peek() === arrival) router.go(`/replay/${answer.id}`);
  };
  const isHovering = useDrop(open);
  return (
    <Frame title={watch.openReplay} class="column narrow">
      <h1>{watch.openReplay}</h1>
      <label class={isHovering ? "drop-zone hovering" : "drop-zone"}>
        <Icon name="upload" />
        <span class="button primary">{text.chooseFile}</span>
        <span class="aside">{text.orDrop}</span>
        <input
          type="file"
          class="spoken"
          accept=".json,application/json"
          onChange={({ currentTarget }) => {
            void open(currentTarget.files?.[0]);
            // Or the same file, once mended, could not be chosen again.
            currentTarget.value = "";
          }}
        />
      </label>
      <div role="status" class="file-news">
        {isBusy && <p>{text.checking(state.name)}</p>}
        {state?.refusal && (
          <div class="warning">
            <b>{text.notOpened(state.name)}</b>
            <p>{reasonFor(state.refusal)}</p>
          </div>
        )}
      </div>
      <p class="aside">{text.filesAre}</p>
    </Frame>
  );
}

function reasonFor(rejection: Rejection): string {
  if (rejection.type === "replay_refused") return explained(rejection.flaw);
  return rejection.code === "too_large" ? text.tooLarge : errorText(rejection.code);
}

/** The whole window takes a file: one that missed the box would replace the page. */
function useDrop(open: (file: File | undefined) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  useWindowEvents(["dragover", "dragleave", "drop"], (event) => {
    event.preventDefault();
    setHovering(event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer?.files[0]);
  });
  return isHovering;
}
