/** The messages of docs/protocol.md. */

import type { EventMessage, EventRequest } from "./event";
import type { LineMessage, LineRequest } from "./line";
import type { PlayerMessage, PlayerRequest } from "./players";
import type { RaceMessage, RaceRequest } from "./race";
import type { RoomMessage, RoomRequest } from "./room";
import type { WatchMessage, WatchRequest } from "./watch";

export type * from "./event";
export type * from "./line";
export type * from "./players";
export type * from "./race";
export type * from "./room";
export type * from "./roster";
export type * from "./settings";
export type * from "./watch";

export type Message =
  LineMessage | PlayerMessage | RoomMessage | RaceMessage | WatchMessage | EventMessage;
export type Request =
  LineRequest | PlayerRequest | RoomRequest | RaceRequest | WatchRequest | EventRequest;
