export const ExitCode = {
  ok: 0,
  /** The command ran, and what it checked is out of date, loses data or is invalid. */
  stale: 1,
  /** The command could not do its job. */
  error: 2,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];
