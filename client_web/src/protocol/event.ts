/** The messages of docs/event-protocol.md. Moments are Unix times in seconds. */

import type { Roster, RosterRefusal } from "./roster";
import type { Rules } from "./settings";

export type Format =
  | { kind: "single"; third_place?: boolean }
  | { kind: "double" }
  | { kind: "round-robin"; twice?: boolean }
  | { kind: "groups"; groups?: number | null; advance?: number; third_place?: boolean }
  | { kind: "swiss"; rounds?: number | null }
  | { kind: "arena"; minutes?: number };

export interface Terms {
  name: string;
  rules: Rules;
  format: Format;
  first_to: number;
  last_first_to: number | null;
  starts_at: number | null;
  public: boolean;
  open: boolean;
  check_in: boolean;
  seeding: "rating" | "random" | "listed";
  wait_s: number;
  delay_s: number;
}

export type EventPhase = "signup" | "running" | "finished";
export type TieBreak = "buchholz_cut1" | "buchholz" | "sonneborn_berger" | "direct" | "games";

export interface MatchResult {
  /** Null is a draw, or with `forfeit` a loss for both. */
  winner: number | null;
  games: [number, number];
  forfeit: boolean;
}

export interface Contestant {
  entrant: number;
  name: string;
  seed: number;
}

export interface EntrantRow {
  row: "entrant";
  key: string;
  entrant: number;
  name: string;
  bot: boolean;
  claimed: boolean;
  checked_in: boolean;
  here: boolean;
  /** Null before the start, and for someone who was left out. */
  seed: number | null;
  status: "playing" | "withdrawn" | "disqualified";
}

export interface StandingRow extends Contestant {
  row: "standing";
  key: string;
  bot: boolean;
  rank: number | null;
  status: EntrantRow["status"] | "out";
  points: number;
  wins: number;
  draws: number;
  losses: number;
  tiebreaks: Partial<Record<TieBreak, number>>;
  group: number | null;
  group_rank: number | null;
  streak: number;
}

export type Feed =
  { kind: "winner" | "loser"; fixture: string } | { kind: "place"; group: number; place: number };

export type Side = Contestant | "unknown" | "nobody";

export interface MatchRow {
  row: "match";
  key: string;
  section: "winners" | "losers" | "final" | "third" | "group" | "swiss" | "arena";
  group: number | null;
  round: number;
  position: number;
  sides: Side[];
  feeds: (Feed | null)[];
  state: "pending" | "waiting" | "live" | "referred" | "done" | "skipped" | "cancelled";
  first_to: number;
  absent: number[];
  deadline: number | null;
  room: string | null;
  result: MatchResult | null;
  winner: number | null;
  automatic: boolean;
}

export interface LogRow {
  row: "log";
  key: string;
  at: number;
  by: string | null;
  kind: string;
  names: string[];
  match: string | null;
  result: MatchResult | null;
  text: string | null;
  amount: number | null;
}

export type Row = EntrantRow | StandingRow | MatchRow | LogRow;

export interface EventView {
  id: string;
  terms: Terms;
  /** The one in play, which has other options than `terms` if too few came for those. */
  format: Format;
  rounds: number | null;
  phase: EventPhase;
  ending: "played_out" | "stopped" | "no_pairing" | "too_few" | null;
  paused: boolean;
  closed: boolean;
  entrants: number;
  checked_in: number;
  here: number;
  startable: boolean;
  takes_sign_ups: boolean;
  takes_late: boolean;
  check_in_open: boolean;
  ends_at: number | null;
  live: number;
  waiting: number;
  held_up: number;
  referred: number;
  done: number;
  views: string[];
  announcement: string;
  leaders: StandingRow[];
  featured: MatchRow[];
}

interface OfPage {
  id: string;
  view: string;
  page: number;
  epoch: number;
  version: number;
  pages: number;
  rows: Row[];
}

export interface EventSnapshot extends OfPage {
  type: "event";
  event: EventView;
}

export interface EventChanged extends OfPage {
  type: "event_changed";
  event: EventView | null;
  order: string[] | null;
}

export interface You {
  type: "you";
  id: string;
  now: number;
  host: boolean;
  invite: string | null;
  host_key: string | null;
  entrant: EntrantRow | null;
  standing: StandingRow | null;
  match: MatchRow | null;
  last: MatchRow | null;
  expected_by: number | null;
}

/** The second is null for a bye. */
export type SeedPair = [number, number | null];

export interface EventPlan {
  type: "event_plan";
  estimate: {
    rounds: number;
    matches: number;
    typical_seconds: number;
    longest_seconds: number;
  } | null;
  suggestion: Format;
}

export interface Correction {
  type: "correction";
  match: string;
  undone: number;
  matches: MatchRow[];
}

export interface PersonalLink {
  entrant: number;
  name: string;
  key: string;
}

/** One of GET /api/events's `events`. */
export interface ListedEvent {
  id: string;
  terms: Terms;
  phase: EventPhase;
  entrants: number;
}

export type Action =
  | { kind: "edit"; terms: Terms }
  | { kind: "add"; names: string[] }
  | { kind: "add_bots"; count: number; level: number }
  | { kind: "start" | "pause" | "resume" | "end" | "delete" | "revoke_hosts" }
  | { kind: "announce"; text: string }
  | { kind: "reorder"; entrant: number; to: number }
  | { kind: "rename"; entrant: number; name: string }
  | { kind: "substitute"; entrant: number; name: string; level?: number }
  | { kind: "reissue" | "admit" | "withdraw" | "disqualify"; entrant: number }
  | { kind: "extend"; match: string; seconds: number }
  | { kind: "forfeit"; match: string; winner: number | null }
  | { kind: "correct"; match: string; result: MatchResult; pair_again: boolean }
  | { kind: "replay"; match: string; pair_again: boolean };

export type EventMessage =
  | EventSnapshot
  | EventChanged
  | You
  | EventPlan
  | Correction
  | RosterRefusal
  | { type: "planned_rounds"; rounds: SeedPair[][] }
  | { type: "roster"; roster: Roster }
  | { type: "event_found"; event: string; invite: string }
  | { type: "key_holder"; name: string | null }
  | { type: "managed"; ref: string }
  | { type: "links"; links: PersonalLink[] };

export type EventRequest =
  | { type: "plan_event"; terms: Terms; entrants: number; minutes: number }
  | { type: "plan_rounds"; format: Format; entrants: number }
  | { type: "read_roster"; column?: number; encoding?: string }
  | { type: "create_event"; terms: Terms; hosting_key?: string }
  | { type: "follow_event"; event: string; view: string; page: number }
  | { type: "leave_event" | "drop_out" | "list_links" }
  | { type: "sign_up"; invite?: string; name: string }
  | { type: "use_key"; key: string; peek?: boolean }
  | { type: "check_in"; present: boolean }
  | { type: "manage"; ref: string; action: Action }
  | { type: "preview_correction"; match: string; result?: MatchResult; pair_again: boolean };
