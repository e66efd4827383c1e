import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { formatCount } from '../../shared/platform/format.ts';
import { brandMark } from '../design/brand-mark.ts';
import { crowd } from '../duels/schedule.ts';
import '../duels/picks/late-picks.ts';
import { empty, whenLoaded } from '../design/states.ts';
import { missingScript } from '../platform/api.ts';
import { arena, troubleOf } from '../platform/arena.ts';
import { brand } from '../platform/brand.ts';
import { PageElement } from '../platform/element.ts';
import { place, routeTo } from '../platform/router.ts';
import { linksIn, pages } from './pages.ts';
import { menuLink } from './site-menu.ts';
import { offeredPages } from '../../shared/site/pages.ts';
import './site-shell.css';

const PAGES = offeredPages(brand.sections);
const HOME = brand.sections.includes('duels') ? '/' : `/${brand.sections[0]}`;

const notFound = () =>
  html`<div class="page">
    <div class="page-head"><h1>Nothing built here</h1></div>
    ${empty(html`This address leads nowhere. <a href=${HOME}>Go to the front page.</a>`)}
  </div>`;

routeTo(PAGES);

@customElement('site-shell')
export class SiteShell extends PageElement {
  private readonly place = this.watch(place);
  private readonly crowd = this.watch(crowd);
  private readonly connection = this.watch(arena.status);
  private readonly script = new Task(this, {
    args: () => [this.path],
    task: async ([page]) => page && (await pages[page].load?.().catch(missingScript)),
  });

  constructor() {
    super();
    // As a page load would, so that keyboards and screen readers start at the new page.
    const focusPage = () => this.querySelector('main')?.focus({ preventScroll: true });
    this.whileConnected(() => place.subscribe(focusPage));
  }

  private get path() {
    return PAGES.find((page) => page === this.place.value.page);
  }

  protected override updated(): void {
    const page = this.path;
    document.title = `${page ? pages[page].title : 'Not found'} · ${brand.name}`;
  }

  override render() {
    const status = this.connection.value;
    const [brief, rest] = {
      connecting: ['Connecting', '…'],
      online: [formatCount(this.crowd.value.viewers), ' watching'],
      offline: ['Offline', ', reconnecting…'],
      full: ['Full', ', waiting for a seat…'],
    }[status];
    return html`
      <header class="masthead">
        <a class="brand" href=${HOME}>${brandMark}</a>
        <site-menu></site-menu>
        <p class="presence" data-status=${status}>${brief}<span>${rest}</span></p>
      </header>
      <main tabindex="-1">${this.page()}</main>
      ${status === 'full' ? html`<p class="notice floating" role="status">${troubleOf(status)}</p>` : nothing}
      <late-picks></late-picks>
      <footer class="colophon">
        <p><bdi>${brand.name}</bdi> · <bdi>${brand.tagline}</bdi></p>
        <nav aria-label="About">
          ${linksIn('footer').map(menuLink)}<a href="/console">Moderators</a>
        </nav>
      </footer>
    `;
  }

  private page() {
    const [page, id] = [this.path, this.place.value.id];
    if (!page) return notFound();
    const drawn = () => keyed(id, pages[page].draw(id));
    if (!pages[page].load) return drawn();
    return whenLoaded(this.script, drawn);
  }
}
