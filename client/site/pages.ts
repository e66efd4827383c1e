import { html, type TemplateResult } from 'lit';
import { offeredPages, type PagePath } from '../../shared/site/pages.ts';
import '../duels/editions/duel-page.ts';
import '../duels/editions/fight-page.ts';
import { ratedModelPath } from '../duels/leaderboard/leaderboard.ts';
import { brand } from '../platform/brand.ts';
import { place } from '../platform/router.ts';
import type { SectionLink } from '../platform/section-menus.ts';
import './programme.ts';

/** Where a page is linked from: among the duel's pages, or at the foot. */
type Menu = 'duel' | 'footer';

interface Page {
  title: string;
  menu?: Menu;
  /** Fetches the page's own script, which the duel does not need. */
  load?(): Promise<unknown>;
  draw(id: string): TemplateResult;
}

const runningShows = html`<running-shows></running-shows>`;

export const pages: Record<PagePath, Page> = {
  '/': {
    title: 'Duel',
    menu: 'duel',
    draw: () => html`<duel-page .news=${runningShows}></duel-page>`,
  },
  '/prompts': {
    title: 'Prompts',
    menu: 'duel',
    load: () => import('../duels/prompts/prompts-page.ts'),
    draw: () => html`<prompts-page></prompts-page>`,
  },
  '/leaderboard': {
    title: 'Leaderboard',
    menu: 'duel',
    load: () => import('../duels/leaderboard/leaderboard-page.ts'),
    draw: () => html`<leaderboard-page></leaderboard-page>`,
  },
  '/archive': {
    title: 'Archive',
    menu: 'duel',
    load: () => import('../duels/archive/archive-page.ts'),
    draw: () => html`<archive-page></archive-page>`,
  },
  '/play': {
    title: 'Keep playing',
    load: () => import('./keep-playing.ts'),
    draw: () => html`<keep-playing></keep-playing>`,
  },
  '/you': {
    title: 'You',
    menu: 'duel',
    load: () => import('./own/own-page.ts'),
    draw: () => html`<own-page></own-page>`,
  },
  '/rules': {
    title: 'Rules',
    menu: 'footer',
    load: () => import('./rules/rules-page.ts'),
    draw: () => html`<rules-page></rules-page>`,
  },
  '/methodology': {
    title: 'Methodology',
    menu: 'footer',
    load: () => import('./rules/methodology-page.ts'),
    draw: () => html`<methodology-page></methodology-page>`,
  },
  '/models/*': {
    title: 'Model',
    load: () => import('../duels/leaderboard/model-page.ts'),
    draw: (path) => html`<model-page .path=${path}></model-page>`,
  },
  '/seasons/*': {
    title: 'Seasons',
    load: () => import('../seasons/seasons-page.ts'),
    draw: (path) => html`<seasons-page .path=${path}></seasons-page>`,
  },
  '/league/*': {
    title: 'League',
    load: () => import('../league/league-page.ts'),
    draw: (path) => html`<league-page .path=${path}></league-page>`,
  },
  '/shows/*': {
    title: 'Shows',
    load: () => import('../shows/results/shows-page.ts'),
    draw: (path) =>
      html`<shows-page .path=${path} .news=${runningShows} .pageOf=${ratedModelPath}></shows-page>`,
  },
  '/studio/*': {
    title: 'Studio',
    menu: 'footer',
    load: () => import('../streaming/studio/studio-page.ts'),
    draw: (path) => html`<studio-page .path=${path}></studio-page>`,
  },
  '/data': {
    title: 'Open data',
    menu: 'footer',
    load: () => import('./data-page.ts'),
    draw: () => html`<data-page></data-page>`,
  },
  '/receipt': {
    title: 'Check a receipt',
    menu: 'footer',
    load: () => import('./receipt-page.ts'),
    draw: () => html`<receipt-page></receipt-page>`,
  },
  '/privacy': {
    title: 'Privacy',
    menu: 'footer',
    load: () => import('./rules/privacy-page.ts'),
    draw: () => html`<privacy-page></privacy-page>`,
  },
  '/fights/:id': { title: 'Fight', draw: (id) => html`<fight-page .fightId=${id}></fight-page>` },
};

export function linksIn(menu: Menu): SectionLink[] {
  return offeredPages(brand.sections)
    .filter((path) => pages[path].menu === menu)
    .map((path) => ({
      title: pages[path].title,
      href: path.replace('/*', ''),
      current: path === place.value.page,
    }));
}
