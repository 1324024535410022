/** Whether Node is building a start-up snapshot. Every process started from one would hold the same pools and keys. */
export function isBuildingSnapshot(): boolean {
  try {
    return Boolean(globalThis.process.getBuiltinModule('node:v8').startupSnapshot.isBuildingSnapshot());
  } catch {
    // Browsers and Bun have no snapshots, and cannot be asked.
    return false;
  }
}

// The first call loads `node:v8`, which a `vm` timeout could leave half loaded for the whole process. So it is made here.
isBuildingSnapshot();
