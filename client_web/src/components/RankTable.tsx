import type { ComponentChildren } from "preact";
import { text as common } from "../i18n/common";
import { text } from "../i18n/players";
import { guestId } from "../net/session";
import type { Player } from "../protocol";
import { PageLink } from "./buttons";
import { Avatar } from "./player";
import "./rank-table.css";

interface TableProps {
  label: string;
  class: string;
  nameHeading?: string;
  /** The cells that head the columns after the name. */
  headings: ComponentChildren;
  children: ComponentChildren;
}

/** A leaderboard: each row has a rank, a name and some figures. */
export function RankTable({ label, nameHeading = text.player, headings, ...table }: TableProps) {
  return (
    <table class={`rank-table ${table.class}`} aria-label={label}>
      <thead>
        <tr>
          <th scope="col">
            <abbr title={text.rank}>#</abbr>
          </th>
          <th scope="col">{nameHeading}</th>
          {headings}
        </tr>
      </thead>
      <tbody>{table.children}</tbody>
    </table>
  );
}

interface RowProps {
  rank: number | null;
  /** Whether one of the first three ranks gets its medal. */
  hasMedal?: boolean;
  isOwn: boolean;
  name: ComponentChildren;
  classes?: (string | false)[];
  /** The cells after the name. That of the deciding figure has the class `tally`. */
  children: ComponentChildren;
}

export function RankRow(props: RowProps) {
  const { rank, hasMedal = true, isOwn, name, classes = [], children, ...attributes } = props;
  return (
    <tr class={[isOwn && "own", ...classes].filter(Boolean).join(" ")} {...attributes}>
      <td>
        <b class="rank" data-medal={hasMedal ? rank : undefined}>
          {rank ?? "–"}
        </b>
      </td>
      <th scope="row">{name}</th>
      {children}
    </tr>
  );
}

export function NameTags({ isBot, isOwn }: { isBot: boolean; isOwn: boolean }) {
  return (
    <>
      {isBot && <small class="tag">{common.bot}</small>}
      {isOwn && <small class="tag">{common.you}</small>}
    </>
  );
}

/** The row of a guest, whose name leads to their profile. */
export function PlayerRow({
  player,
  ...row
}: { player: Player } & Pick<RowProps, "rank" | "children">) {
  const isOwn = player.id === guestId.value;
  const name = (
    <PageLink to={`/player/${player.id}`} class="name">
      <Avatar player={player} />
      <bdi>{player.name}</bdi>
      <NameTags isBot={player.bot} isOwn={isOwn} />
    </PageLink>
  );
  return <RankRow {...row} isOwn={isOwn} name={name} />;
}
