const RETRY_MS = 2000;
const MOST_RELOADS = 4;

const saveFailures = (failedStarts: number) =>
  history.replaceState({ ...history.state, failedStarts }, "");

// During a deploy one node may name a file that the next lacks. A reload gets a matching set.
import("./main").then(
  () => saveFailures(0),
  (error) => {
    console.warn(error);
    const failures: number = history.state?.failedStarts ?? 0;
    saveFailures(failures + 1);
    if (failures < MOST_RELOADS) setTimeout(() => location.reload(), RETRY_MS * failures);
    else
      document.body.append(
        "tilerace could not start. Reload, or try a newer browser. 请刷新页面，或换用较新的浏览器。",
      );
  },
);
