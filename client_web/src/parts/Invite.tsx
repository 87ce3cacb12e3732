import { hidesInvites, publicLink } from "../net/links";
import { Icon } from "../parts/Icon";
import { QrCode } from "../parts/QrCode";
import { OnlyLocalWarning, ShareLink } from "../parts/ShareLink";
import { Switch } from "../parts/Switch";
import { text } from "../text/lobby";
import "./invite.css";

export function Invite({ invite, isLocked }: { invite: string; isLocked: boolean }) {
  const link = publicLink(`/join/${invite}`);
  const isHidden = hidesInvites.value;
  return (
    <section class="card" aria-label={text.invite}>
      <div class="ticket">
        {isHidden ? (
          <div class="qr covered">
            <Icon name="lock" />
          </div>
        ) : (
          <QrCode link={link} label={text.inviteQr} />
        )}
        <div>
          <p>
            <small class="aside">{text.inviteCode}</small>
            <b class="code" translate={false}>
              {isHidden ? "••••••" : invite}
            </b>
          </p>
          <Switch
            label={text.hide}
            isOn={isHidden}
            set={(isOn) => {
              hidesInvites.value = isOn;
            }}
          />
        </div>
      </div>
      <ShareLink label={text.inviteLink} link={link} cover={isHidden ? text.hidden : undefined} />
      {isLocked && <p class="warning">{text.lockedInvite}</p>}
      <OnlyLocalWarning />
    </section>
  );
}
