// Notes a page's errors where they outlast a reload. WebKit's driver has no log to read them from.
{
  const note = (error) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), error]);
  };
  // A ResizeObserver's message says only that a size comes a frame late. Playwright omits it too.
  addEventListener("error", ({ message }) => message.includes("ResizeObserver") || note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(String(reason)));
  addEventListener("securitypolicyviolation", (it) => note(it.effectiveDirective));
  console.error = (...parts) => note(parts.join(" "));
}
