import type { Answer, Dialog } from '../../../../shared/outputs/frame-messages.ts';
import type { Holder } from './holder.ts';
import type { Task, Tasks } from './tasks.ts';

/**
 * Has the holder show `alert`, `confirm` and `prompt` in the pane. No script can wait for that. So a
 * message pauses the page once its task ends, and a question ends the task, which is then repeated
 * with the answer known. Where `steps.ts` could arrange it, that task is just the call that asked.
 */
export function showDialogs({ tell, listen }: Holder, tasks: Tasks): void {
  /** Only an endless loop shows this many messages without a break. */
  const MOST_AT_ONCE = 200;
  const INTERRUPTION = new Error('The page is waiting for an answer.');
  let asking: { question: string; task: Task } | undefined;
  let unread: string[] = [];

  function open(dialog: Dialog): Answer {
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
    asking = { question, task: tasks.interrupt() };
    throw INTERRUPTION;
  }

  const dialogOf = (kind: Dialog['kind'], message: unknown = '', preset: unknown = '') => ({
    kind,
    message: String(message),
    preset: String(preset),
  });
  window.confirm = (message) => open(dialogOf('confirm', message)) !== null;
  window.prompt = (message, preset) => open(dialogOf('prompt', message, preset));
  window.alert = (message?: unknown) => void open(dialogOf('alert', message));

  function carryOn(answer: Answer): void {
    if (!asking) return;
    const { question, task } = asking;
    [asking, unread] = [undefined, []];
    task.answers.push([question, answer]);
    tasks.afterPromises(() => unread.length === 0 && tasks.pause(false));
    tasks.repeat(task);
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
