interface Props<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  set: (value: T) => void;
  /** The label stands beside the box. */
  inline?: boolean;
}

export function Select<T>({ label, value, options, set, inline }: Props<T>) {
  const choose = (index: number) => {
    const option = options[index];
    if (option) set(option[0]);
  };
  return (
    <label class={inline ? "field inline" : "field"}>
      <span>{label}</span>
      <select onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([each, words]) => (
          <option key={`${each}`} value={`${each}`} selected={each === value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function upTo(most: number, least = 1): [number, string][] {
  return Array.from({ length: most - least + 1 }, (_, index) => [
    least + index,
    `${least + index}`,
  ]);
}
