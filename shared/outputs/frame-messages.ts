// What is said between the site, the holder that it frames, and the page inside the holder.

/** A pointer lock needs a press, and Escape ends it. The browser's own dialogs would block the vote. */
export const SANDBOX = 'allow-scripts allow-forms allow-pointer-lock';

export interface Dialog {
  kind: 'alert' | 'confirm' | 'prompt';
  message: string;
  /** What a prompt's field holds at first. */
  preset: string;
}

/** What was in the field when OK was pressed, or null for Cancel. */
export type Answer = string | null;

/** A page can say anything at all, so the holder takes none of this on trust. */
export interface FromPage {
  /** Text to hand back when the page next starts. Only the page reads it. */
  kept?: string;
  dialog?: Dialog;
  /** Asks to be started again, once its dialogs have been read. */
  restart?: true;
  tabbed?: true;
}

export interface ToPage {
  answer?: Answer;
  /** The last message has been read. */
  resume?: true;
  reading?: number;
}

export interface ToHolder {
  show?: { page: string; title: string; unattended: boolean };
  /** Passed on as it is. */
  news?: object;
  reading?: number;
  /** The holder is asked whether a voter gave it the keyboard, or is told that it has it back. */
  keyboard?: 'asked' | 'returned';
}

export type FromHolder = 'ready' | 'running' | 'tabbed' | 'invited' | 'uninvited';
