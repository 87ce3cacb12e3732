/**
 * Whether this page loaded at the one path that other sites may frame. Such a site could lay its own
 * buttons over ours, so the page has no guest and no storage, and opens other pages in a new tab.
 */
export const isEmbed = /^\/event\/[^/]+\/embed$/.test(globalThis.location?.pathname ?? "");
