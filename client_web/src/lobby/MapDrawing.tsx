import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTimeout } from "../browser/hooks";
import { Button } from "../components/buttons";
import { ErrorMessage, useTouchOutside } from "../components/fields";
import { errorText } from "../i18n/errors";
import { text } from "../i18n/lobby";
import { useMessages } from "../net/session";
import type { ErrorCode } from "../protocol";
import { roomSubscription } from "../state/roomSubscription";
import { ANSWER_MS } from "./editing";
import { MapBox } from "./RuleSettings";
import { mapProblem } from "./validation";

/** A drawing that awaits the server's answer. Only the server knows every form of a map. */
export const sentMap = signal<string | null>(null);

/** The box for the host's own map. Like any other setting, it is sent when the host leaves it. */
export function MapDrawing({ map, set }: { map: string; set: (map: string) => void }) {
  const [draft, setDraft] = useState<string | null>(null);
  const [refused, setRefused] = useState<[drawing: string, ErrorCode] | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const lastSent = useRef<string | null>(null);
  const hasRoomChanged = useRef(false);
  const drawing = draft ?? (map.includes("#") ? map : "");
  const refusal = refused?.[0] === draft ? refused[1] : null;

  const send = () => {
    if (draft === null || draft === sentMap.peek()) return;
    if (!draft.trim() || draft.trim() === map) return setDraft(null);
    sentMap.value = lastSent.current = draft;
    hasRoomChanged.current = false;
    setRefused(null);
    set(draft);
  };
  // Every change of settings takes back the others' Ready, so only the button sends one twice.
  const sendOnce = () => draft === lastSent.current || send();
  useTouchOutside(box, sendOnce);

  // Whatever changed the room's map, the box then shows it, unless the host has typed on.
  useLayoutEffect(() => {
    if (draft === lastSent.current) setDraft(null);
    lastSent.current = null;
    return () => {
      sentMap.value = null;
    };
  }, [map]);
  // Another way to write the same map changes nothing, so its answer cannot be recognised. A
  // snapshot can, and it comes after any refusal.
  useTimeout(sentMap.value === null ? null : ANSWER_MS, () => roomSubscription.resend(), [
    sentMap.value,
  ]);
  useMessages((message) => {
    const sent = sentMap.peek();
    if (message.type === "room") hasRoomChanged.current = true;
    if (sent === null || (message.type !== "error" && message.type !== "snapshot")) return false;
    if (message.type === "error") setRefused([sent, message.code]);
    else if (!hasRoomChanged.current) setRefused([sent, "unavailable"]);
    else if (draft === sent) setDraft(null);
    sentMap.value = null;
    return message.type === "error" && message.code === "bad_settings";
  });

  return (
    <div class="drawing">
      <MapBox {...{ box, drawing }} isInvalid={refusal !== null} type={setDraft} leave={sendOnce} />
      {refusal && <ErrorMessage words={mapProblem(drawing) ?? errorText(refusal)} />}
      <Button variant="small" isDisabled={!drawing} press={send}>
        {text.useMap}
      </Button>
    </div>
  );
}
