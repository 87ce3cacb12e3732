export function Problem({ words, id }: { words: string; id?: string }) {
  return (
    <p id={id} class="problem" role="alert">
      {words}
    </p>
  );
}
