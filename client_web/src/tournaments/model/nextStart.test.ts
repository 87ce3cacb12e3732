import { afterEach, expect, test, vi } from "vitest";
import { nextStart } from "./nextStart";

const at = (time: string) => Date.parse(time) / 1000;

afterEach(() => vi.unstubAllEnvs());

test("the next start keeps its weekday and hour when the clocks change", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  const friday = at("2027-03-19T19:00+01:00");
  expect(nextStart(friday, friday - 60)).toBe(at("2027-03-26T19:00+01:00"));
  expect(nextStart(friday, at("2027-03-27T00:00Z"))).toBe(at("2027-04-02T19:00+02:00"));
});
