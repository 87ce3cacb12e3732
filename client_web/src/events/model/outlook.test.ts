import { expect, test } from "vitest";
import type { EventView, You } from "../../protocol";
import { chooseLanguage } from "../../text/language";
import { outlookOf } from "./outlook";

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
  ["You have played all your matches", { ...swiss, rounds: 2 }, {}, {}],
])("%s", (title, event, you, rest) => {
  chooseLanguage("en");
  const running = { phase: "running", format: single, views: [], ...event } as unknown as EventView;
  expect(outlookOf(running, { entrant: ada, now: 0, ...you } as You)).toMatchObject({
    title,
    ...rest,
  });
});
