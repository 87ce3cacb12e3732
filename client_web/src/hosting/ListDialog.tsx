import { useRef, useState } from "preact/hooks";
import { tell } from "../browser/notice";
import { newRef } from "../events/model/following";
import { useScene } from "../events/scene";
import { refusalText, useErrand } from "../events/useErrand";
import { sendFile } from "../net/upload";
import { Button } from "../parts/Button";
import { Problem } from "../parts/Problem";
import type { Roster } from "../protocol";
import { errors } from "../text/errors";
import { text } from "../text/roster";
import { Dialog } from "./Dialog";
import { type Enrolment, enrol, placesLeft } from "./enrol";
import { type Reading, RosterPreview } from "./RosterPreview";

interface Read {
  file: Blob;
  roster: Roster;
  ref: string;
}

export function ListDialog({ close }: { close: () => void }) {
  const [pasted, setPasted] = useState("");
  const [read, setRead] = useState<Read | null>(null);
  const [trouble, setTrouble] = useState<string | null>(null);
  const [isReading, setReading] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const preview = async (file: Blob | undefined, reading: Reading = {}) => {
    if (!file || isReading) return;
    setReading(true);
    setTrouble(null);
    // Only a file can be in another encoding.
    const request = {
      type: "read_roster",
      ...reading,
      ...(file instanceof File ? {} : { encoding: "utf-8" }),
    } as const;
    const answer = await sendFile(file, request, "roster", "roster_refused");
    setReading(false);
    if (answer.type === "roster") setRead({ file, roster: answer.roster, ref: newRef() });
    else if (answer.type === "roster_refused") {
      // A later server may know more codes.
      const cause = text.refusals[answer.code] ?? errors.bad_file;
      setTrouble(cause + (answer.line ? text.atLine(answer.line) : ""));
    } else
      setTrouble(answer.code === "too_large" ? text.refusals.too_large : refusalText(answer.code));
  };
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void preview(file);
  };
  return (
    <Dialog title={text.title} close={close} problem={trouble}>
      {read ? (
        <>
          <RosterPreview
            roster={read.roster}
            isFile={read.file instanceof File}
            isBusy={isReading}
            readAgain={(reading) => preview(read.file, reading)}
          />
          <Enrol
            key={read.ref}
            read={read}
            isOff={isReading}
            back={() => {
              setRead(null);
              setTrouble(null);
            }}
            done={close}
          />
        </>
      ) : (
        <>
          <label class="field">
            <span>{text.paste}</span>
            <textarea
              rows={8}
              value={pasted}
              placeholder={text.example}
              onInput={(event) => setPasted(event.currentTarget.value)}
              onDrop={drop}
            />
          </label>
          <p class="aside">{text.takes}</p>
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              void preview(currentTarget.files?.[0]);
              currentTarget.value = "";
            }}
          />
          <div class="actions">
            <Button isOff={isReading} press={() => chooser.current?.click()}>
              {text.chooseFile}
            </Button>
            <Button
              look="primary"
              isOff={isReading || !pasted.trim()}
              press={() => preview(new Blob([pasted]))}
            >
              {isReading ? text.reading : text.preview}
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}

interface EnrolProps {
  read: Read;
  isOff: boolean;
  back: () => void;
  done: () => void;
}

function Enrol({ read: { roster, ref }, isOff, back, done }: EnrolProps) {
  const { following, event } = useScene();
  const { run, isBusy, problem } = useErrand("in place");
  const [added, setAdded] = useState(0);
  const { names } = roster;
  const enrolment: Enrolment = { names, ref, added };
  const isTooMany = added === 0 && !isBusy && !problem && names.length > placesLeft(event);
  const add = async () => {
    if (!(await run(() => enrol(following, enrolment, setAdded)))) return;
    tell(text.added(names.length));
    done();
  };
  return (
    <>
      {(isBusy || added > 0) && <p role="status">{text.progress(added, names.length)}</p>}
      {isTooMany && <Problem words={text.placesLeft(placesLeft(event))} />}
      {problem && <Problem words={problem} />}
      <div class="actions">
        <Button isOff={isBusy} press={back}>
          {text.back}
        </Button>
        <Button look="primary" isOff={isOff || isBusy || isTooMany} press={add}>
          {text.add(names.length - added)}
        </Button>
      </div>
    </>
  );
}
