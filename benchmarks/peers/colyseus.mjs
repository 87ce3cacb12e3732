// A relay with no rules: node colyseus.mjs PORT PADDING [REDIS_URL]
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [port, padding, redisUrl] = process.argv.slice(2);
const steps = "x".repeat(Number(padding));
const redis = redisUrl && new (await import("ioredis")).Redis(redisUrl);

class Relay extends Room {
  // There is no state to patch. The default wakes each room 20 times a second, and null 60 times.
  patchRate = 1000;
  seq = 0;

  onCreate() {
    const relay = (client, { n }) =>
      this.broadcast("m", { type: "moved", seq: ++this.seq, seat: client.userData, n, steps });
    const storeAndRelay = async (client, move) => {
      await redis.rpush(this.roomId, JSON.stringify(move));
      relay(client, move);
    };
    this.onMessage("m", redis ? storeAndRelay : relay);
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }

  async onDispose() {
    if (redis) await redis.del(this.roomId);
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("relay", Relay);
await server.listen(Number(port), "127.0.0.1", 2048);
