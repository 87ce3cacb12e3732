import { useRef, useState } from "preact/hooks";
import { useMessages } from "../net/useMessages";
import { Button } from "../parts/Button";
import { Problem } from "../parts/Problem";
import { errors } from "../text/errors";
import { text } from "../text/lobby";
import { mapProblem } from "./problems";

export function MapDrawing({ map, set }: { map: string; set: (map: string) => void }) {
  const [draft, setDraft] = useState<string | null>(null);
  const [refused, setRefused] = useState<string | null>(null);
  const sent = useRef<string | null>(null);
  const drawing = draft ?? (map.includes("#") ? map : "");
  useMessages((message) => {
    if (message.type !== "error" || message.code !== "bad_settings" || sent.current === null)
      return false;
    setRefused(sent.current);
    sent.current = null;
    return true;
  });
  const use = () => {
    sent.current = drawing;
    set(drawing);
  };
  return (
    <div class="drawing">
      <label class="field">
        <span>{text.ownMap}</span>
        <textarea
          rows={5}
          maxLength={2400}
          spellcheck={false}
          placeholder={".####.\n######\n.####."}
          value={drawing}
          aria-invalid={refused === drawing}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
      </label>
      {refused === drawing && <Problem words={mapProblem(drawing) ?? errors.bad_settings} />}
      <Button look="small" isOff={!drawing} press={use}>
        {text.useMap}
      </Button>
    </div>
  );
}
