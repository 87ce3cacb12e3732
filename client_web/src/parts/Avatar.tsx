import type { Player } from "../protocol";

/** A tile with the name's first character, in a colour that stays with the guest. */
export function Avatar({ player }: { player: Pick<Player, "id" | "name"> }) {
  const hue = [...player.id].reduce((sum, each) => (31 * sum + each.charCodeAt(0)) % 360, 0);
  const [initial = ""] = player.name;
  return (
    <span
      class="avatar"
      style={{ "--hue": hue }}
      data-initial={initial.toUpperCase()}
      aria-hidden="true"
    />
  );
}
