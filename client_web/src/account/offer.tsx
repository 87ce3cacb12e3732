import { lazyPage } from "../components/loading";
import { session } from "../net/session";

const Offer = lazyPage(async () => (await import("./SaveOffer")).SaveOffer, "part");

/** The offer of a passkey, for a page that knows its guest to have something to lose. */
export function PasskeyOffer() {
  const player = session.welcome.value?.player;
  return player && isSecureContext ? <Offer key={player.id} player={player} /> : null;
}
