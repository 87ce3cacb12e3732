import { text } from "../i18n/common";

const LONGEST_NAME = 24;

/** Says what is wrong with a name. The server checks too, but has one code for every problem. */
export function nameProblem(typed: string): string | null {
  const name = typed
    .replace(/\s+/g, " ")
    .replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\u115f\u1160\u2800\u3164\uffa0]/gu, "")
    .trim()
    .normalize("NFC");
  if (!/[^\p{M}\p{Z}\p{Cf}]/u.test(name)) return text.blankName;
  return [...name].length > LONGEST_NAME ? text.longName(LONGEST_NAME) : null;
}

/** A code as people type it, in any case, spaced or full-width, or the whole invite link. */
export function codeIn(typed: string): string | null {
  const plain = typed.normalize("NFKC").toUpperCase();
  const code = plain.match(/\/JOIN\/([A-Z\d]+)/)?.[1] ?? plain.replace(/[\s'-]/g, "");
  return /^[A-Z\d]{6}$/.test(code) ? code : null;
}
