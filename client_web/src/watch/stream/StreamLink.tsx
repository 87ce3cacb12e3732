import { useState } from "preact/hooks";
import { Select } from "../../components/fields";
import { ShareLink } from "../../components/sharing";
import { text } from "../../i18n/watch";
import { hidesInvites, publicLink } from "../../net/links";
import { CHOICES, OPTIONS, optionsIn, queryOf } from "./options";
import "./stream.css";

interface Props {
  path: string;
  /** The link follows one player, and must stay secret. */
  followsPlayer?: boolean;
}

/** Builds a stream view's address. */
export function StreamLink({ path, followsPlayer }: Props) {
  const [options, setOptions] = useState(optionsIn(""));
  const address = path + queryOf(options);
  return (
    <div class="stream-link">
      <ShareLink
        label={text.streamLink}
        link={publicLink(address)}
        cover={followsPlayer && hidesInvites.value ? "••••••" : undefined}
      />
      <div class="stream-options">
        {OPTIONS.map((option) => (
          <Select<string>
            key={option}
            label={text.options[option]}
            value={options[option]}
            options={CHOICES[option]
              .filter((choice) => followsPlayer || choice !== "own")
              .map((choice) => [choice, text.choices[choice]] as const)}
            set={(choice) => setOptions({ ...options, [option]: choice })}
          />
        ))}
      </div>
      <p class="muted">
        {text.inObs}{" "}
        <a href={address} target="_blank" rel="noreferrer">
          {text.preview}
        </a>
      </p>
    </div>
  );
}
