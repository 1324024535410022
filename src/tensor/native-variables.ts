/**
 * Settings that tfjs-node takes only from the environment of its process. So call this only in a process of ours, on
 * its main thread, before any worker starts.
 */
export function setNativeVariables(): void {
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // Our operations are small: handing one to a thread pool costs more than it saves, and far more on a busy machine.
  process.env.TF_NUM_INTRAOP_THREADS ??= '1';
  process.env.TF_NUM_INTEROP_THREADS ??= '1';
}
