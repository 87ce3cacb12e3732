import { expect, test } from "vitest";
import { chooseLanguage } from "../../i18n/language";
import type { TournamentView, You } from "../../protocol";
import { entrantStatusOf } from "./entrantStatus";

const ada = { entrant: 0, name: "Ada", seed: 1, status: "playing", checked_in: true };
const bo = { entrant: 1, name: "Bo", seed: 2 };
const match = {
  section: "winners",
  round: 2,
  sides: [bo, ada],
  feeds: [],
  absent: [],
  first_to: 1,
};
const single = { kind: "single" };
const swiss = { format: { kind: "swiss" }, rounds: 3, views: ["swiss:1", "swiss:2"] };
const signUp = { phase: "signup", terms: { format: single, check_in: true, starts_at: 5000 } };
const bye = { automatic: true, winner: 0 };
const unchecked = { entrant: { ...ada, seed: null, checked_in: false } };
const ended = (...leaders: object[]) => ({
  phase: "finished",
  leaders: leaders.map((line) => ({ rank: 1, wins: 1, draws: 0, ...line })),
});

test.each<[string, object, object, object]>([
  ["You are in", signUp, unchecked, { until: ["Starts in", 5000] }],
  [
    "Check in to keep your place",
    { ...signUp, check_in_open: true },
    unchecked,
    { task: "check_in" },
  ],
  ["The event started without you", { takes_late: true }, unchecked, { isOver: true }],
  [
    "The event started without you",
    { ...swiss, takes_late: true },
    unchecked,
    { task: "check_in" },
  ],
  [
    "Waiting for Bo",
    {},
    { match: { ...match, state: "waiting", absent: [0], deadline: 70 } },
    { until: ["You win by forfeit in", 70] },
  ],
  ["You are out", {}, { standing: { status: "out" } }, { isOver: true }],
  // The match for third place is still to come.
  [
    "Next opponent: Bo",
    {},
    { standing: { status: "out" }, match: { ...match, state: "pending" } },
    {},
  ],
  ["You have a bye", swiss, { last: { ...bye, round: 2 } }, {}],
  [
    "Next: round 3",
    swiss,
    { last: { ...bye, round: 1 }, expected_by: 90 },
    { until: ["Earlier matches end within", 90] },
  ],
  ["The event is over", ended({ wins: 0 }, { wins: 0 }), { standing: { rank: 1 } }, {}],
  ["You share first place", ended({}, {}), { standing: { rank: 1 } }, {}],
  ["You won the event!", ended({}, { rank: 2 }), { standing: { rank: 1 } }, {}],
  ["Time is up", { format: { kind: "arena" }, awaits_results: true }, {}, {}],
  [
    "The host has withdrawn you",
    { phase: "finished" },
    { entrant: { ...ada, status: "withdrawn" }, status_change: { reason: "withdrawn", rank: 3 } },
    { detail: "Final place: 3." },
  ],
  [
    "You are on a break, because you missed your last match",
    { format: { kind: "arena" } },
    { entrant: { ...ada, checked_in: false }, status_change: { reason: "missed_match" } },
    { task: "check_in" },
  ],
  ["You have played all your matches", { ...swiss, rounds: 2 }, {}, {}],
])("%s", (title, tournament, you, rest) => {
  chooseLanguage("en");
  const running = {
    phase: "running",
    format: single,
    views: [],
    ...tournament,
  } as unknown as TournamentView;
  expect(entrantStatusOf(running, { entrant: ada, now: 0, ...you } as You)).toMatchObject({
    title,
    ...rest,
  });
});
