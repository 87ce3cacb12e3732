const RETRY_MS = 2000;

// During a deploy one node may name a file that the next lacks. A reload gets a matching set.
import("./main").catch((error) => {
  console.warn(error);
  const failures = (history.state?.failedStarts ?? 0) + 1;
  history.replaceState({ ...history.state, failedStarts: failures }, "");
  setTimeout(() => location.reload(), RETRY_MS * (failures - 1) ** 2);
});
