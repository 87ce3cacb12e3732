import { expect, test, vi } from "vitest";
import { routeOf } from "./router";

vi.hoisted(() => vi.stubGlobal("location", new URL("http://localhost/")));

test.each(["ABC234", "ABC234/", "ABC234).", encodeURI("ABC234，快来")])(
  "the invite is found in %s",
  (name) => {
    expect(routeOf(`/join/${name}`)).toEqual({ page: "join", parts: ["ABC234"] });
  },
);

test("an overlong id is cut to a length that the server will look up", () => {
  expect(routeOf(`/room/${"x".repeat(300)}`)).toEqual({ page: "room", parts: ["x".repeat(64)] });
});
