import type { IconName } from "./Icon";
import { Icon } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  press: () => unknown;
  disabled?: boolean;
  "aria-pressed"?: boolean;
}

export function IconButton({ icon, label, press, ...rest }: Props) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      onClick={() => press()}
      {...rest}
    >
      <Icon name={icon} />
    </button>
  );
}
