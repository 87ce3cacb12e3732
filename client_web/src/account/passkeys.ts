import { showNotice } from "../browser/notice";
import { text } from "../i18n/account";
import { errors } from "../i18n/errors";
import type { Challenge, OwnAccount, PasskeyRow, Player, SessionToken } from "../protocol";
import { guest } from "../state/guest";
import { ask } from "./requests";

/** Ed25519, ES256 and RS256. */
const ALGORITHMS = [-8, -7, -257];
const TIMEOUT_MS = 300_000;

/** A passkey belongs to a host name, so an IP address has none even over HTTPS. */
export function canUsePasskeys(): boolean {
  return "PublicKeyCredential" in globalThis && !/^[\d.]+$|^\[/.test(location.hostname);
}

export async function savePasskey(player: Player, account: OwnAccount): Promise<void> {
  await confirmWith(account.passkeys);
  await answer("/api/account/passkeys", (challenge) =>
    navigator.credentials.create({
      publicKey: {
        challenge,
        rp: { name: "tilerace" },
        user: { id: bytesOf(player.id), name: player.name, displayName: player.name },
        pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
        authenticatorSelection: { residentKey: "required", requireResidentKey: true },
        excludeCredentials: account.passkeys.map(descriptorOf),
        timeout: TIMEOUT_MS,
      },
    }),
  );
  showNotice(text.saved);
}

export const savingProblems = () => ({
  NotAllowedError: text.notSaved,
  InvalidStateError: text.savedAlready,
  422: text.tooManyPasskeys,
});

export async function signIn(): Promise<void> {
  const reply = await answer("/api/account/sign-in", (challenge) =>
    navigator.credentials.get({ publicKey: { challenge, timeout: TIMEOUT_MS } }),
  );
  guest.change(((await reply.json()) as SessionToken).token);
  showNotice(text.signedIn);
}

export const signInProblems = () => ({
  NotAllowedError: text.noneChosen,
  403: errors.banned,
  404: text.unknownPasskey,
});

/** Comes just before a request that would keep or delete a guest, if they have passkeys. */
export async function confirmWith(passkeys: readonly Pick<PasskeyRow, "id">[]): Promise<void> {
  if (passkeys.length === 0) return;
  const allowCredentials = passkeys.map(descriptorOf);
  await answer("/api/account/confirm", (challenge) =>
    navigator.credentials.get({ publicKey: { challenge, allowCredentials, timeout: TIMEOUT_MS } }),
  ).catch((error: Error) => {
    const isUnanswered = !canUsePasskeys() || error.name === "NotAllowedError";
    throw isUnanswered ? Object.assign(new Error(), { name: "unconfirmed" }) : error;
  });
}

function descriptorOf({ id }: Pick<PasskeyRow, "id">): PublicKeyCredentialDescriptor {
  return { type: "public-key", id: fromBase64(id) };
}

/** Gets a challenge for a route, has the device sign it, and sends the route the result. */
async function answer(
  path: string,
  sign: (challenge: BufferSource) => Promise<Credential | null>,
): Promise<Response> {
  const { challenge }: Challenge = await (await ask("POST", `${path}/challenge`)).json();
  const { id, type, response } = (await sign(bytesOf(challenge))) as PublicKeyCredential;
  // `toJSON` would do this, but Safari has it only from 18.4.
  const parts = response as unknown as Record<string, ArrayBuffer | null | undefined>;
  const names = "clientDataJSON attestationObject authenticatorData signature userHandle";
  const encoded = names.split(" ").map((name) => [name, parts[name] && toBase64(parts[name])]);
  const credential = { id, rawId: id, type, response: Object.fromEntries(encoded) };
  return ask("POST", path, { challenge, credential });
}

const bytesOf = (words: string) => new TextEncoder().encode(words);

function toBase64(bytes: ArrayBuffer): string {
  const plain = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return plain.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(encoded: string): BufferSource {
  const plain = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(plain, (character) => character.charCodeAt(0));
}
