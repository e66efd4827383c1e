import { html, type TemplateResult } from 'lit';
import type { PagePath } from '../../shared/protocol/pages.ts';
import '../editions/archive-page.ts';
import '../editions/duel-page.ts';
import '../editions/fight-page.ts';
import '../prompts/prompts-page.ts';
import '../ratings/leaderboard-page.ts';
import '../rules/methodology-page.ts';
import '../rules/rules-page.ts';

interface Page {
  title: string;
  /** Where the page is linked from, if anywhere. */
  menu?: 'main' | 'footer';
  draw(id: string): TemplateResult;
}

export const pages: Record<PagePath, Page> = {
  '/': { title: 'Duel', menu: 'main', draw: () => html`<duel-page></duel-page>` },
  '/prompts': { title: 'Prompts', menu: 'main', draw: () => html`<prompts-page></prompts-page>` },
  '/leaderboard': {
    title: 'Leaderboard',
    menu: 'main',
    draw: () => html`<leaderboard-page></leaderboard-page>`,
  },
  '/archive': { title: 'Archive', menu: 'main', draw: () => html`<archive-page></archive-page>` },
  '/rules': { title: 'Rules', menu: 'main', draw: () => html`<rules-page></rules-page>` },
  '/methodology': {
    title: 'Methodology',
    menu: 'footer',
    draw: () => html`<methodology-page></methodology-page>`,
  },
  '/fights/:id': { title: 'Fight', draw: (id) => html`<fight-page .fightId=${id}></fight-page>` },
};
