import type { LogRow } from "../../protocol";
import { text } from "../../text/event";
import { sentenceOf } from "../../text/eventLog";
import { clockTime } from "../model/naming";
import "../styles/tables.css";

export function Log({ lines }: { lines: LogRow[] }) {
  if (lines.length === 0) return <p class="empty aside">{text.noLog}</p>;
  return (
    <ol class="card event-log">
      {lines.map((line) => (
        <li key={line.key}>
          <time class="aside" dateTime={new Date(1000 * line.at).toISOString()}>
            {clockTime(line.at)}
          </time>
          <span>{sentenceOf(line)}</span>
        </li>
      ))}
    </ol>
  );
}
