import { useEffect, useState } from "preact/hooks";
import type { Message, Refusal, Request } from "../protocol";
import { useScene } from "./scene";

/** What the event answers, or null until it has. */
export function useAnswer<Type extends Message["type"]>(request: Request, type: Type) {
  const { following } = useScene();
  const [tries, setTries] = useState(0);
  const question = JSON.stringify([request, tries]);
  const [heard, hear] = useState<{
    question: string;
    answer: Extract<Message, { type: Type }> | Refusal;
  } | null>(null);
  useEffect(() => {
    void following.ask(request, type).then((answer) => hear({ question, answer }));
  }, [question]);
  return {
    answer: heard?.question === question ? heard.answer : null,
    retry: () => setTries(tries + 1),
  };
}
