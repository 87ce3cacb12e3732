/** Fields that the hosts of tournaments and of clubs both use. */

import { useEffect, useState } from "preact/hooks";
import { Button } from "../../components/buttons";
import { ErrorMessage, TextBox } from "../../components/fields";
import { nameProblem } from "../../components/validation";
import { text } from "../../i18n/hosting";
import { text as termsText } from "../../i18n/terms";
import { session } from "../../net/session";
import type { ErrorCode } from "../../protocol";

/** Nothing, unless this server's operator has set a key. */
export function HostingKeyField(props: { value: string; set: (typed: string) => void }) {
  if (!session.welcome.value?.hosting_needs_key) return null;
  return <TextBox label={termsText.hostingKey} maxLength={200} isSecret {...props} />;
}

/** Words the refusals of a request whose only key is the operator's. */
export function hostingRefusal(otherwise: (code: ErrorCode) => string) {
  return (code: ErrorCode) => (code === "bad_key" ? termsText.wrongKey : otherwise(code));
}

export function RenameField({ name, rename }: { name: string; rename: (name: string) => unknown }) {
  const [typed, setTyped] = useState(name);
  useEffect(() => setTyped(name), [name]);
  const problem = nameProblem(typed);
  const isReady = !problem && typed.trim() !== name;
  const submit = () => isReady && rename(typed.trim());
  return (
    <div class="beside">
      <TextBox
        label={text.entrantName}
        value={typed}
        set={setTyped}
        submit={submit}
        isInvalid={!!problem}
      />
      <Button isDisabled={!isReady} press={submit}>
        {text.rename}
      </Button>
      {problem && <ErrorMessage words={problem} />}
    </div>
  );
}
