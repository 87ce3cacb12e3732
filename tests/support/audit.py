"""What axe and the layout say of a page at one instant, with everything on it at rest."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "client_web/node_modules/axe-core/axe.min.js"

FINISH_ANIMATIONS = """for (const animation of document.getAnimations())
  if (animation.effect.getTiming().iterations < Infinity) animation.finish();"""

FIND_PROBLEMS = f"""async () => {{
  {FINISH_ANIMATIONS}
  const {{ violations }} = await axe.run({{ preload: false, resultTypes: ["violations"] }});
  const problems = violations
    .filter(({{ impact }}) => impact === "serious" || impact === "critical")
    .flatMap(({{ id, nodes }}) => nodes.map((it) => [id, it.html, it.failureSummary].join(" ")));
  const {{ scrollWidth, clientWidth }} = document.documentElement;
  return scrollWidth > clientWidth ? [...problems, "the page scrolls sideways"] : problems;
}}"""

# Axe yields after each rule. With microtasks for timers, nothing can change the page in between.
_AT_ONCE = "(action, ms) => ms ? window.setTimeout(action, ms) : queueMicrotask(action)"


async def problems_of(page):
    if not await page.evaluate("'axe' in window"):
        source = AXE.read_text(encoding="utf-8")
        await page.evaluate(f"() => {{ const setTimeout = {_AT_ONCE}; {source} }}")
    return await page.evaluate(FIND_PROBLEMS)
