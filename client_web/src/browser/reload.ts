/** While old and new nodes both serve, a reload may bring the old page again. Try only once. */
export function reloadOnce(cause: string): void {
  const tried: string[] = history.state?.reloadedFor ?? [];
  if (tried.includes(cause)) return;
  history.replaceState({ ...history.state, reloadedFor: [...tried, cause] }, "");
  location.reload();
}
