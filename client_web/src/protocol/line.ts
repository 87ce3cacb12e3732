export type ErrorCode =
  | "bad_message"
  | "bad_name"
  | "bad_settings"
  | "out_of_place"
  | "out_of_order"
  | "no_such_room"
  | "not_host"
  | "not_seated"
  | "room_full"
  | "no_hints"
  | "seat_taken_over"
  | "rate_limited"
  | "server_full"
  | "banned"
  | "unavailable"
  | "no_show"
  | "bad_key"
  | "removed"
  | "too_large"
  | "no_such_event"
  | "not_invited"
  | "already_entered"
  | "event_full"
  | "entry_closed"
  | "cannot_start"
  | "not_now"
  /** The client's own: the browser could not read a file that it was to upload. */
  | "bad_file";

export interface Refusal {
  type: "error";
  code: ErrorCode;
  /** English, for programmers. Players see the code, translated. */
  message: string;
}

export type LineMessage =
  Refusal | { type: "pong"; nonce: number } | { type: "probe"; nonce: number };

export type LineRequest = { type: "ping"; nonce: number } | { type: "echo"; nonce: number };
