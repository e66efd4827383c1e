import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { processorMsOf } from '../../server/league/sandbox/thread-time.ts';
import { packagePath } from '../../server/platform/package-path.ts';

const WAITS_THEN_WORKS = `
  const { parentPort, workerData: { module, gate } } = require('node:worker_threads');
  import(module).then(({ ownThreadId }) => {
    parentPort.postMessage(ownThreadId());
    Atomics.wait(gate, 0, 0);
    for (;;);
  });`;

it.runIf(process.platform === 'linux')(
  'charges a thread for working, not for waiting',
  async () => {
    const gate = new Int32Array(new SharedArrayBuffer(4));
    const module = packagePath('dist/server/league/sandbox/thread-time.js');
    const thread = new Worker(WAITS_THEN_WORKS, { eval: true, workerData: { module, gate } });
    onTestFinished(() => thread.terminate());
    const [id] = await once(thread, 'message');
    const chargeForAWhile = async () => {
      const before = processorMsOf(id);
      await delay(100);
      return processorMsOf(id) - before;
    };
    await expect.poll(chargeForAWhile).toBe(0);
    Atomics.store(gate, 0, 1);
    Atomics.notify(gate, 0);
    await expect.poll(chargeForAWhile).toBeGreaterThan(0);
    await thread.terminate();
    await expect.poll(() => processorMsOf(id)).toBeUndefined();
  },
);
