import { text as daily } from "../i18n/daily";
import { text } from "../i18n/result";
import { publicLink } from "../net/links";
import "./proof.css";

interface Props {
  id: string;
  games: readonly { commitment: string; seed: string | null }[];
  isChosen: boolean;
  /** By game, the commitments that this page saw beforehand. */
  seen?: ReadonlyMap<number, string>;
}

/** Each game's commitment and seed, and the command that checks them. */
export function Proof({ id, games, isChosen, seen }: Props) {
  return (
    <div class="proof">
      {games.map(({ commitment, seed }, number) => (
        <p key={number}>
          {games.length > 1 && <b>{text.ofGame(number + 1)}</b>}
          {seen?.has(number) && (
            <b>{seen.get(number) === commitment ? text.sameSeal : text.otherSeal}</b>
          )}
          {text.commitment} <code>{commitment}</code>
          {isChosen ? text.chosenSeed : text.seed} <code>{seed ?? "…"}</code>
        </p>
      ))}
      {games.some(({ seed }) => seed === null) && <p>{daily.sealed}</p>}
      <p>
        {text.verify} <code>tilerace verify {publicLink(`/api/replays/${id}`)}</code>
      </p>
      <p>{text.proves}</p>
    </div>
  );
}
