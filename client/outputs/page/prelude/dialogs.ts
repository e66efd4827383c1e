import type { Answer, Dialog } from '../../../../shared/outputs/frame-messages.ts';
import type { Holder } from './holder.ts';
import type { Task, Tasks } from './tasks.ts';

/**
 * Has the holder show `alert`, `confirm` and `prompt` in the pane. No script can wait for that. So a
 * message pauses the page once its task ends, and a question ends the task, which is then repeated
 * with the answer known.
 */
export function showDialogs({ tell, listen }: Holder, tasks: Tasks): void {
  /** Only an endless loop shows this many messages without a break. */
  const MOST_AT_ONCE = 200;
  const INTERRUPTION = new Error('The page is waiting for an answer.');
  let asking: { question: string; task: Task; caller?: () => void } | undefined;
  let unread: string[] = [];

  /** A call of the function that asked, which only code outside strict mode gives away. */
  function callOf(asker: unknown): (() => void) | undefined {
    if (typeof asker !== 'function' || /\bthis\b/.test(String(asker))) return undefined;
    try {
      const given: unknown[] = asker.length ? [...(asker.arguments as IArguments)] : [];
      return () => void Reflect.apply(asker, window, given);
    } catch {
      return undefined;
    }
  }

  function open(dialog: Dialog, asker?: unknown): Answer {
    if (asking) throw INTERRUPTION;
    // A score or a time in its wording may have moved on when the question comes again.
    const question = dialog.kind + dialog.message.replace(/\d+/g, '');
    const { answers } = tasks.current();
    const at = tasks.known.findIndex(([asked]) => asked === question);
    const [known] = at < 0 ? [] : tasks.known.splice(at, 1);
    if (known) {
      answers.push(known);
      return known[1];
    }
    if (unread.length > MOST_AT_ONCE) throw INTERRUPTION;
    if (dialog.kind !== 'alert' || dialog.message !== unread.at(-1)) tell({ dialog });
    unread.push(dialog.message);
    tasks.pause(true);
    document.exitPointerLock?.();
    if (dialog.kind === 'alert') {
      answers.push([question, null]);
      return null;
    }
    asking = { question, task: tasks.interrupt(), caller: callOf(asker) };
    throw INTERRUPTION;
  }

  const dialogOf = (kind: Dialog['kind'], message: unknown = '', preset: unknown = '') => ({
    kind,
    message: String(message),
    preset: String(preset),
  });
  // These two are not arrow functions, since those have no `caller`.
  window.confirm = function confirm(message) {
    return open(dialogOf('confirm', message), confirm.caller) !== null;
  };
  window.prompt = function prompt(message, preset) {
    return open(dialogOf('prompt', message, preset), prompt.caller);
  };
  window.alert = (message?: unknown) => void open(dialogOf('alert', message));

  function attempt<Result>(run: () => Result): Result | undefined {
    try {
      return run();
    } catch (error) {
      reportError(error);
      return undefined;
    }
  }

  function carryOn(answer: Answer): void {
    if (!asking) return;
    const { question, task, caller } = asking;
    const given: Task['answers'][number] = [question, answer];
    [asking, unread] = [undefined, []];
    task.answers.push(given);
    const hasRun = attempt(() => tasks.repeat(task));
    tasks.afterPromises(() => {
      // A game that marked itself as over before it asked does not reach the question again.
      if (hasRun && caller && tasks.known.includes(given)) attempt(caller);
      if (unread.length === 0) tasks.pause(false);
    });
  }

  listen(({ answer, resume }) => {
    if (answer !== undefined) carryOn(answer);
    if (!resume || asking) return;
    unread = [];
    tasks.pause(false);
  });

  const hush = (event: Event, reason: unknown) => {
    if (reason !== INTERRUPTION) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('error', (event) => hush(event, event.error), true);
  addEventListener('unhandledrejection', (event) => hush(event, event.reason), true);

  // A reload that follows a message waits for it to be read, with the last scene still behind it.
  addEventListener('beforeunload', () => {
    if (unread.length === 0) return;
    queueMicrotask(() => stop());
    tell({ restart: true });
  });
}
