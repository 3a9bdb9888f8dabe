/** Undo and redo over any immutable value. */

export interface History<T> {
  past: T[];
  present: T;
  future: T[];
  /** What made the present value. A run of changes with one cause, such as a drag, is undone as one. */
  cause?: string;
}

const STEPS_KEPT = 200;

export const begun = <T>(present: T): History<T> => ({ past: [], present, future: [] });

export function recorded<T>(history: History<T>, present: T, cause?: string): History<T> {
  const continues = cause !== undefined && cause === history.cause;
  const past = continues ? history.past : [...history.past, history.present].slice(-STEPS_KEPT);
  return { past, present, future: [], cause };
}

export function undone<T>(history: History<T>): History<T> {
  const { past, present, future } = history;
  if (past.length === 0) return history;
  return { past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] };
}

/** As if the run of changes with this cause had not begun. */
export const abandoned = <T>(history: History<T>, cause: string): History<T> =>
  history.cause === cause ? { ...undone(history), future: [] } : history;

export function redone<T>(history: History<T>): History<T> {
  const { past, present, future } = history;
  if (future.length === 0) return history;
  return { past: [...past, present], present: future[0], future: future.slice(1) };
}
