import { useEntry } from "../parts/useSocket";
import { visit } from "../visit";
import { Door } from "./Door";
import { Lobby } from "./Lobby";
import { Race } from "./Race";

export function RoomPage({ parts: [room = ""] }: { parts: string[] }) {
  useEntry({ type: "join", room });
  return <RoomView />;
}

export function JoinPage({ parts: [invite = ""] }: { parts: string[] }) {
  useEntry({ type: "join", invite }, "replaceState");
  return <Door />;
}

/** The room that the page has entered, in whatever phase it is. */
export function RoomView() {
  const table = visit.table.value;
  if (!table) return <Door />;
  const isLobby = table.mirror.value.room.phase === "lobby";
  return isLobby ? <Lobby key={table.id} table={table} /> : <Race table={table} />;
}
