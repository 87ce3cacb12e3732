/** The logo's two tiles and their path, as an ornament beside the headline. */
export function Ornament() {
  return (
    <svg class="ornament" viewBox="0 0 150 100" aria-hidden="true">
      <path d="M28 26h47v46h47" />
      {[
        [8, 4],
        [102, 50],
      ].map(([x, y]) => (
        <g key={x} transform={`translate(${x} ${y})`}>
          <rect y="4" width="40" height="42" rx="9" fill="#b98200" />
          <rect width="40" height="42" rx="9" fill="#fff7e6" />
          <path d="M22 8L11 23h8l-1.5 11L29 19h-8z" fill="#e2582b" />
        </g>
      ))}
    </svg>
  );
}
