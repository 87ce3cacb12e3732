import { say } from "./phrases";

/** English only: Chinese has no plural. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const minutes = seconds / 60;
  return minutes > 1 && Number.isInteger(minutes)
    ? say([counted(minutes, "minute"), `${minutes} 分钟`, `${minutes} 分鐘`])
    : say([counted(seconds, "second"), `${seconds} 秒`, `${seconds} 秒`]);
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
