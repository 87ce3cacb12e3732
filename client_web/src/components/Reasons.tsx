/** The sentences that explain a result. */
export function Reasons({ of }: { of: readonly string[] }) {
  if (of.length === 0) return null;
  return (
    <p class="reasons">
      {of.map((sentence, index) => (
        <span key={index}>{sentence} </span>
      ))}
    </p>
  );
}
