import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { copy } from "../browser/dom";
import { useTimeout } from "../browser/hooks";
import { showNotice } from "../browser/notice";
import { text } from "../i18n/common";
import { text as lobby } from "../i18n/lobby";
import { hidesInvites, isOnlyLocal, publicLink } from "../net/links";
import { Switch } from "./fields";
import { Icon } from "./Icon";
import "./invite.css";

interface InviteProps {
  invite: string;
  isLocked: boolean;
  /** Shown above the code. */
  children?: ComponentChildren;
}

export function Invite({ invite, isLocked, children }: InviteProps) {
  const link = publicLink(`/join/${invite}`);
  const isHidden = hidesInvites.value;
  return (
    <section class="card" aria-label={lobby.invite}>
      <div class="invite-details">
        {isHidden ? (
          <div class="qr covered">
            <Icon name="lock" />
          </div>
        ) : (
          <QrCode link={link} label={lobby.inviteQr} />
        )}
        <div>
          {children}
          <p>
            <small class="muted">{lobby.inviteCode}</small>
            <b class="code" translate={false}>
              {isHidden ? "••••••" : invite}
            </b>
          </p>
          <Switch
            label={lobby.hide}
            isOn={isHidden}
            set={(isOn) => {
              hidesInvites.value = isOn;
            }}
          />
        </div>
      </div>
      <ShareLink label={lobby.inviteLink} link={link} cover={isHidden ? lobby.hidden : undefined} />
      {isLocked && <p class="warning">{lobby.lockedInvite}</p>}
      <OnlyLocalWarning />
    </section>
  );
}

const COPIED_MS = 2000;

interface ShareLinkProps {
  label: string;
  link: string;
  /** Shown in place of a link that must stay off the screen. It can still be copied. */
  cover?: string;
}

export function ShareLink({ label, link, cover }: ShareLinkProps) {
  const [isCopied, setCopied] = useState(false);
  useTimeout(isCopied ? COPIED_MS : null, () => setCopied(false));
  const press = async () => ((await copy(link)) ? setCopied(true) : showNotice(text.notCopied));
  return (
    <div class="beside">
      <label class="field">
        <span>{label}</span>
        <input
          type="text"
          readOnly
          value={cover ?? link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" class="button" aria-live="polite" disabled={!link} onClick={press}>
        {isCopied ? text.copied : text.copy}
      </button>
    </div>
  );
}

export function OnlyLocalWarning() {
  if (!isOnlyLocal(publicLink(""))) return null;
  return (
    <p class="warning">
      {text.onlyLocal} <code>--lan</code> {text.or} <code>--public-url</code>
    </p>
  );
}

/** Fetched when a code is first shown, to keep it out of the first page. */
const encoder = signal<typeof import("uqr") | null>(null);

async function loadEncoder(): Promise<void> {
  encoder.value = await import("uqr");
}

/** Dark on light in both themes, with the quiet border that scanners need. */
export function QrCode({ link, label }: { link: string; label: string }) {
  const loaded = encoder.value;
  const { size, path } = useMemo(() => {
    if (!loaded) {
      loadEncoder().catch(console.warn);
      return { size: 1, path: "" };
    }
    const { size, data } = loaded.encode(link, { ecc: "M", border: 4 });
    const squares = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, path: squares.join("") };
  }, [link, loaded]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" shape-rendering="crispEdges" />
    </svg>
  );
}
