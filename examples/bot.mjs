// Plays one match of link, on the protocol of docs/protocol.md.
//
//   node bot.mjs http://localhost:8000/join/INVITE    takes a seat in that room
//   node bot.mjs http://localhost:8000                races the next bot that comes
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";

const address = new URL(process.argv[2]);
const invite = address.pathname.match(/^\/join\/([^/]+)/)?.[1];
const socket = new WebSocket(`${address.origin.replace("http", "ws")}/ws`, "tilerace.v1");
const send = (type, fields) => socket.send(encode({ type, ...fields }));
const enter = () => (invite ? send("join", { invite }) : send("seek", { game: "link" }));

let me, room, seat, game, epoch, seq;
let tiles = []; // {id, row, column, kind}
let nextMove = 0;

socket.on("open", () => send("hello", { name: "JavaScript bot", bot: true }));
socket.on("message", (data) => receive(decode(data)));
socket.on("error", (error) => quit(error.message || error.code));
socket.on("close", (code) => quit(`The server closed the socket (${code}).`));

function quit(why) {
  console.error(why);
  process.exit(1);
}

function receive(message) {
  if (!isInStep(message)) return;
  if (["snapshot", "room", "started"].includes(message.type)) seeRoom(message.room);
  switch (message.type) {
    case "welcome":
      me = message.player.id;
      return enter();
    case "matched":
      return send("join", { room: message.room });
    case "event_found":
    case "club_found":
      return quit("This bot needs the invite of a room.");
    case "probe":
      return send("echo", { nonce: message.nonce });
    case "snapshot":
    case "started":
      return message.game && begin(message.game);
    case "moved":
      if (message.seat !== seat) return;
      message.steps.forEach(apply);
      return message.racing && move();
    case "error":
      if (message.code === "out_of_place") return; // The game ended while a move was on its way.
      if (!invite && ["no_show", "no_such_room"].includes(message.code)) return enter();
      return quit(message.message);
  }
}

/** Whether to apply a message. After a gap, asks for a snapshot. */
function isInStep(message) {
  if (message.seq === undefined) return true;
  if (message.type !== "snapshot") {
    const expected = message.type === "pulse" ? seq : seq + 1;
    const ahead = message.epoch - epoch || message.seq - expected;
    if (ahead > 0) send("join", { room: room.id });
    if (ahead !== 0) return false;
  }
  ({ epoch, seq } = message);
  return true;
}

function seeRoom(latest) {
  room = latest;
  seat = room.seats.findIndex(({ player }) => player.id === me);
  if (seat < 0) quit("The room has no free seat.");
  if (room.settings.rules.game !== "link") quit("This bot only plays link.");
  if (room.phase === "lobby" && !room.seats[seat].ready) send("ready");
  if (room.phase === "finished") {
    console.log("Place", room.result.places[seat]);
    process.exit(0);
  }
}

function begin({ number, racers }) {
  const { board, next_n, racing } = racers[seat];
  game = number;
  nextMove = next_n;
  tiles = board.rows
    .flatMap((text, row) => [...text].map((kind, column) => ({ row, column, kind })))
    .filter(({ kind }) => kind !== ".")
    .map((tile, index) => ({ ...tile, id: board.ids[index] }));
  if (racing) move();
}

function apply({ groups = [], moved = [], added = [] }) {
  const clear = (row, column) => {
    tiles = tiles.filter((tile) => tile.row !== row || tile.column !== column);
  };
  for (const cell of groups.flatMap(({ cells }) => cells)) clear(...cell);
  for (const [id, row, column] of moved) {
    const tile = tiles.find((tile) => tile.id === id);
    Object.assign(tile, { row, column });
  }
  for (const [id, row, column, kind] of added) {
    clear(row, column);
    tiles.push({ id, row, column, kind });
  }
}

function move() {
  const cells = new Map(tiles.map((tile) => [`${tile.row},${tile.column}`, tile]));
  for (const tile of tiles) {
    const twin = twinOf(tile, cells);
    if (twin) return send("move", { game, n: nextMove++, tiles: [tile.id, twin.id] });
  }
}

/** An equal tile that at most three straight segments reach from `start`. */
function twinOf(start, cells) {
  const { rows, columns, around } = room.settings.rules;
  const isWithin = (index, size) =>
    around ? index >= -1 && index <= size : index >= 0 && index < size;
  let corners = [[start.row, start.column]];
  for (let segment = 0; segment < 3; segment++) {
    const reached = new Map();
    for (const corner of corners) {
      for (const [down, right] of [
        [0, 1],
        [1, 0],
        [0, -1],
        [-1, 0],
      ]) {
        let [row, column] = [corner[0] + down, corner[1] + right];
        for (; isWithin(row, rows) && isWithin(column, columns); row += down, column += right) {
          const tile = cells.get(`${row},${column}`);
          if (tile?.kind === start.kind && tile !== start) return tile;
          if (tile) break;
          reached.set(`${row},${column}`, [row, column]);
        }
      }
    }
    corners = reached.values();
  }
}
