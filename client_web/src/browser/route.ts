/** `/room/abc` is the page `room` with the parts `["abc"]`. The home page's name is empty. */
interface Route {
  page: string;
  parts: string[];
}

export function routeOf(path: string): Route {
  const [, page = "", ...rest] = path.split("/");
  // A link copied from a chat often brings the rest of its sentence along.
  const parts = rest.filter(Boolean).map((part) => part.match(/^[\w-]{0,64}/)?.[0] ?? "");
  return { page, parts };
}
