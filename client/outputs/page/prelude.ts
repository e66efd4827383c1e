import { showDialogs } from './prelude/dialogs.ts';
import { meetHolder } from './prelude/holder.ts';
import { keepToPane } from './prelude/pane.ts';
import { followReading } from './prelude/reading.ts';
import { standIn } from './prelude/stand-ins.ts';
import { keepStorage } from './prelude/storage.ts';
import { trackTasks } from './prelude/tasks.ts';

const PARTS = [keepStorage, standIn, keepToPane, followReading];

/**
 * Runs before a page. It protects nothing: it only lets the page work as it would elsewhere. Each
 * part goes in as text, so it can use nothing but its arguments.
 */
export const settleIn = `() => {
  const holder = (${meetHolder.toString()})();
  if (!holder) return;
  (${showDialogs.toString()})(holder, (${trackTasks.toString()})(holder));
  for (const part of [${PARTS.join()}]) part(holder);
}`;
