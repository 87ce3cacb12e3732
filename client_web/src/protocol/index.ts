/** The messages of docs/protocol.md. */

import type { LineMessage, LineRequest } from "./line";
import type { PlayerMessage, PlayerRequest } from "./players";
import type { RaceMessage, RaceRequest } from "./race";
import type { RoomMessage, RoomRequest } from "./room";

export type * from "./line";
export type * from "./players";
export type * from "./race";
export type * from "./room";
export type * from "./settings";

export type Message = LineMessage | PlayerMessage | RoomMessage | RaceMessage;
export type Request = LineRequest | PlayerRequest | RoomRequest | RaceRequest;
