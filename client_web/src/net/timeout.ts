/** Aborts a request after `ms`. Safari has its own function for this only from version 16. */
export function abortAfter(ms: number, request = new AbortController()): AbortSignal {
  setTimeout(() => request.abort(), ms);
  return request.signal;
}
