// A thread that kills its process when the parent has gone, which the main thread would not notice while it is busy
// or hung. The parent holds the other end of standard input, and the system closes that however the parent ends.
import { Socket } from 'node:net';

const STANDARD_INPUT = 0;

new Socket({ fd: STANDARD_INPUT, readable: true })
  // An orderly exit would wait for every thread. Nothing here needs saving.
  .on('close', () => process.kill(process.pid, 'SIGKILL'))
  .resume();
