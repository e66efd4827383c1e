import escapeHtml from 'escape-html';
import { writeWidgetOptions, type WidgetOptions } from './widget-options.ts';

export const WIDGET_SIZE = { width: 720, height: 520 };

export interface Widget {
  arenaUrl: string;
  /** Without one, the widget follows the live edition. */
  fightId: string | undefined;
  options: WidgetOptions;
}

export function widgetUrl({ arenaUrl, fightId = 'live', options }: Widget): string {
  const query = new URLSearchParams(writeWidgetOptions(options)).toString();
  return `${arenaUrl}/embed/${fightId}${query && `?${query}`}`;
}

const EMBEDDABLE = /^\/(?:embed|(?:embed|fights|studio\/widget)\/([\w-]{1,64}))?\/?$/;

/** The widget that a path of the arena stands for: a fight's id, or "live". */
export function widgetAt(path: string): string | undefined {
  const match = EMBEDDABLE.exec(path);
  return match ? (match[1] ?? 'live') : undefined;
}

export function frameSnippet(
  siteName: string,
  widget: Widget,
  { width, height } = WIDGET_SIZE,
): string {
  return (
    `<iframe src="${escapeHtml(widgetUrl(widget))}" title="${escapeHtml(siteName)} duel" ` +
    `width="${width}" height="${height}" loading="lazy" allow="fullscreen" style="border:0;max-width:100%"></iframe>`
  );
}

export function scriptSnippet({ arenaUrl, fightId, options }: Widget): string {
  const attributes = [...(fightId ? [['fight', fightId]] : []), ...writeWidgetOptions(options)];
  const written = attributes.map(([name, value]) => ` ${name}="${value}"`).join('');
  return (
    `<script src="${escapeHtml(arenaUrl)}/embed.js" async></script>\n` +
    `<blindpick-duel${written}></blindpick-duel>`
  );
}
