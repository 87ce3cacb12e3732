// Notes a page's errors where they outlast a reload. WebKit's driver has no log to read them from.
{
  const note = (error) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), error]);
  };
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(String(reason)));
  addEventListener("securitypolicyviolation", (it) => note(it.effectiveDirective));
  console.error = (...parts) => note(parts.join(" "));
}
