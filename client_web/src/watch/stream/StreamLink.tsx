import { useState } from "preact/hooks";
import { hidesInvites, publicLink } from "../../net/links";
import { Select } from "../../parts/Select";
import { ShareLink } from "../../parts/ShareLink";
import { text } from "../../text/watch";
import { CHOICES, OPTIONS, optionsIn, queryOf } from "./options";
import "./stream.css";

interface Props {
  path: string;
  /** The link is a player's own, and a secret. */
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
      <p class="aside">
        {text.inObs}{" "}
        <a href={address} target="_blank" rel="noreferrer">
          {text.preview}
        </a>
      </p>
    </div>
  );
}
