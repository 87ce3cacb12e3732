import { useState } from "preact/hooks";
import { Button } from "../components/buttons";
import { Confirm } from "../components/Confirm";
import { TextBox } from "../components/fields";
import { text } from "../i18n/admin";
import type { AdminAction } from "../protocol";
import { change } from "./api";

type Kind = AdminAction["kind"];

const LONGEST_NAME: Partial<Record<Kind, number>> = { rename: 24, "rename-club": 80 };
const FOR_GOOD: readonly Kind[] = ["close", "delete-event", "delete-club", "erase"];

/** A button that asks first. `name` is its subject's. */
export function Action({ kind, id, name }: AdminAction) {
  const [step, setStep] = useState<"idle" | "asking" | "working">("idle");
  const [typed, setTyped] = useState("");
  const [label, longest] = [text.actions[kind], LONGEST_NAME[kind]];
  const ask = () => {
    setTyped(name);
    setStep("asking");
  };
  const act = async () => {
    setStep("working");
    await change("POST", "actions", { kind, id, name: longest ? typed : "" } satisfies AdminAction);
    setStep("idle");
  };
  return (
    <>
      <Button
        variant={FOR_GOOD.includes(kind) ? "small danger" : "small"}
        label={`${label}: ${name}`}
        isDisabled={step === "working"}
        press={ask}
      >
        {step === "working" ? text.working : label}
      </Button>
      {step === "asking" && (
        <Confirm
          warning={text.warnings[kind]}
          action={label}
          act={act}
          close={() => setStep((now) => (now === "asking" ? "idle" : now))}
        >
          {(agree) => (
            <>
              <h2>
                <bdi>{name}</bdi>
              </h2>
              {longest && (
                <TextBox
                  label={text.newName}
                  value={typed}
                  set={setTyped}
                  submit={agree}
                  maxLength={longest}
                />
              )}
            </>
          )}
        </Confirm>
      )}
    </>
  );
}
