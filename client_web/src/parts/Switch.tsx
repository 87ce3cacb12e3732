interface Props {
  label: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
}

export function Switch({ label, isOn, set }: Props) {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={() => set(!isOn)} />
      {label}
    </label>
  );
}
