import { fork, type ChildProcess } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';
import { packagePath } from './package-path.ts';

interface ChildOptions {
  filename: string;
  heapMb: number;
  idleMs: number;
  niceness: number;
}

/**
 * As much of a pool of one thread as `Thread` needs, in a process of its own. Native code that
 * hangs or crashes cannot be stopped in a thread, and would take the hub with it.
 */
export class ChildPool<Task extends object, Outcome> {
  private child: ChildProcess | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly options: ChildOptions) {}

  async run(task: Task, { signal }: { signal: AbortSignal }): Promise<Outcome> {
    clearTimeout(this.idle);
    const child = (this.child ??= this.start());
    let stopListening = () => {};
    try {
      return await new Promise<Outcome>((resolve, reject) => {
        const fail = (error: Error | null) => error && reject(error);
        const ended = () => fail(new Error('it crashed, or ran out of memory'));
        const late = () => fail(new DOMException('It took too long.', 'AbortError'));
        signal.addEventListener('abort', late);
        child.once('exit', ended);
        child.once('message', (answer: { outcome: Outcome } | { thrown: string }) =>
          'thrown' in answer ? fail(new Error(answer.thrown)) : resolve(answer.outcome),
        );
        stopListening = () => {
          signal.removeEventListener('abort', late);
          child.off('exit', ended).removeAllListeners('message');
        };
        child.send(task, fail);
      });
    } finally {
      stopListening();
      this.idle = setTimeout(() => void this.destroy(), this.options.idleMs).unref();
    }
  }

  destroy(): Promise<void> {
    clearTimeout(this.idle);
    this.child?.kill('SIGKILL');
    this.child = undefined;
    return Promise.resolve();
  }

  private start(): ChildProcess {
    const { filename, heapMb, niceness } = this.options;
    const child = fork(packagePath('dist/server/platform/child-main.js'), [filename], {
      execArgv: [`--max-old-space-size=${heapMb}`],
      // It is given none of the arena's secrets. Fewer arenas keep glibc from hoarding memory.
      env: { MALLOC_ARENA_MAX: '2' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    if (child.pid) setPriority(child.pid, Math.max(niceness, getPriority()));
    const forget = () => void (this.child === child && (this.child = undefined));
    return child.on('exit', forget).on('error', forget);
  }
}
