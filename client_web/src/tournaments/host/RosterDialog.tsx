import { useRef, useState } from "preact/hooks";
import { showNotice } from "../../browser/notice";
import { Button } from "../../components/buttons";
import { Dialog } from "../../components/Dialog";
import { ErrorMessage } from "../../components/fields";
import { errors } from "../../i18n/errors";
import { text } from "../../i18n/roster";
import { newRef } from "../../net/refs";
import { sendFile } from "../../net/upload";
import type { ErrorCode, Roster } from "../../protocol";
import { useTournament } from "../context";
import { refusalText, useRequest } from "../requests";
import { type AddProgress, addEntrants, placesLeft } from "./addEntrants";
import { type Reading, RosterPreview } from "./RosterPreview";

interface ParsedList {
  file: Blob;
  roster: Roster;
  ref: string;
}

export function RosterDialog({ close }: { close: () => void }) {
  const { subscription, tournament } = useTournament();
  return (
    <ListDialog
      close={close}
      words={text}
      places={placesLeft(tournament)}
      add={(list, progress) => addEntrants(subscription, list, progress)}
    />
  );
}

/** Where the names go: a tournament or a club. */
interface Target {
  words: Pick<typeof text, "title" | "add" | "added" | "placesLeft">;
  places: number;
  inWords?: (code: ErrorCode) => string;
  add: (list: AddProgress, progress: (added: number) => void) => Promise<ErrorCode | null>;
}

export function ListDialog({ close, ...target }: Target & { close: () => void }) {
  const [pasted, setPasted] = useState("");
  const [read, setRead] = useState<ParsedList | null>(null);
  const [readError, setReadError] = useState<string | null>(null);
  const [isReading, setReading] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const preview = async (file: Blob | undefined, reading: Reading = {}) => {
    if (!file || isReading) return;
    setReading(true);
    setReadError(null);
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
      // A newer server may send codes that are not listed here.
      const cause = text.refusals[answer.code] ?? errors.bad_file;
      setReadError(cause + (answer.line ? text.atLine(answer.line) : ""));
    } else
      setReadError(
        answer.code === "too_large" ? text.refusals.too_large : refusalText(answer.code),
      );
  };
  const drop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    void preview(file);
  };
  return (
    <Dialog title={target.words.title} close={close} problem={readError}>
      {read ? (
        <>
          <RosterPreview
            roster={read.roster}
            isFile={read.file instanceof File}
            isBusy={isReading}
            readAgain={(reading) => preview(read.file, reading)}
          />
          <AddNames
            {...target}
            key={read.ref}
            read={read}
            isOff={isReading}
            back={() => {
              setRead(null);
              setReadError(null);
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
          <p class="muted">{text.takes}</p>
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
            <Button isDisabled={isReading} press={() => chooser.current?.click()}>
              {text.chooseFile}
            </Button>
            <Button
              variant="primary"
              isDisabled={isReading || !pasted.trim()}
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

interface AddNamesProps extends Target {
  read: ParsedList;
  isOff: boolean;
  back: () => void;
  done: () => void;
}

function AddNames({ read: { roster, ref }, isOff, back, done, ...target }: AddNamesProps) {
  const { words, places } = target;
  const { run, isBusy, problem } = useRequest("in place", target.inWords);
  const [added, setAdded] = useState(0);
  const { names } = roster;
  const addProgress: AddProgress = { names, ref, added };
  const isTooMany = added === 0 && !isBusy && !problem && names.length > places;
  const add = async () => {
    if (!(await run(() => target.add(addProgress, setAdded)))) return;
    showNotice(words.added(names.length));
    done();
  };
  return (
    <>
      {(isBusy || added > 0) && <p role="status">{text.progress(added, names.length)}</p>}
      {isTooMany && <ErrorMessage words={words.placesLeft(places)} />}
      {problem && <ErrorMessage words={problem} />}
      <div class="actions">
        <Button isDisabled={isBusy} press={back}>
          {text.back}
        </Button>
        <Button variant="primary" isDisabled={isOff || isBusy || isTooMany} press={add}>
          {words.add(names.length - added)}
        </Button>
      </div>
    </>
  );
}
