import { Task } from '@lit/task';
import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { SeasonList, SeasonPage } from '../../shared/protocol/seasons.ts';
import { empty, failed, loading, sampleTag } from '../design/states.ts';
import { api } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';
import { competitorList } from './competitors.ts';
import './competitor-page.ts';
import './gallery.ts';
import { methodPage } from './method.ts';
import { outputNotesPage } from './output-notes.ts';
import { pageOf } from './parts.ts';
import { seasonListPage } from './season-list.ts';
import './standings-page.ts';
import './vote-page.ts';
import './seasons.css';

const ARENA_WIDE = ['all', 'method'];

const tabsOf = ({ status }: SeasonPage): Record<string, string> => ({
  ...(status === 'open'
    ? { vote: 'Vote', standings: 'Standings' }
    : { standings: 'Results', gallery: 'Gallery' }),
  competitors: 'Competitors',
  outputs: 'Output notes',
});

function sectionOf(season: SeasonPage, section: string, item: string): TemplateResult {
  if (section === 'vote') return html`<season-vote .season=${season}></season-vote>`;
  if (section === 'standings') return html`<season-standings .season=${season}></season-standings>`;
  if (section === 'outputs') return outputNotesPage(season);
  if (section === 'gallery') {
    return html`<season-gallery .season=${season} .promptId=${item}></season-gallery>`;
  }
  if (section !== 'competitors')
    return pageOf('Nothing here', empty('This season has no such page.'));
  return item
    ? html`<season-competitor .season=${season} .competitorId=${item}></season-competitor>`
    : competitorList(season);
}

/** Everything under /seasons. Without an id, it is the newest season that takes votes. */
@customElement('seasons-page')
export class SeasonsPage extends PageElement {
  @property() path = '';

  private readonly loaded = new Task(this, {
    args: () => [this.path.split('/')[0] ?? ''],
    task: async ([asked]) => {
      const list = await api<SeasonList>('/seasons');
      // The sample stays out of sight once there is a real season, even a closed one.
      const real = list.seasons.filter(({ sample }) => !sample);
      const usual = real.find(({ status }) => status === 'open') ?? list.seasons[0];
      const id = asked === '' || ARENA_WIDE.includes(asked) ? usual?.id : asked;
      return { list, season: await api<SeasonPage>(`/seasons/${id}`) };
    },
  });

  override render() {
    return this.loaded.render({
      pending: () =>
        html`<h1 class="unseen">Seasons</h1>
          ${loading()}`,
      error: (error) =>
        pageOf(
          'Seasons',
          failed(error, () => this.loaded.run()),
        ),
      complete: ({ list, season }) => {
        const [first = '', asked = '', item = ''] = this.path.split('/');
        if (first === 'all') return [this.bar(season, first), seasonListPage(list)];
        if (first === 'method') return [this.bar(season, first), methodPage(season, list.contact)];
        const home = season.status === 'open' ? 'vote' : 'standings';
        const section = asked === '' || asked === 'vote' ? home : asked;
        return [this.bar(season, section), sectionOf(season, section, item)];
      },
    });
  }

  private bar(season: SeasonPage, current: string) {
    const link = (name: string, path: string, title: string) =>
      html`<a href="/seasons/${path}" aria-current=${name === current ? 'page' : 'false'}
        >${title}</a
      >`;
    return html`<div class="season-bar">
      <p><bdi>${season.title}</bdi>${season.sample ? sampleTag : nothing}</p>
      <nav aria-label="Season">
        ${Object.entries(tabsOf(season)).map(([name, title]) => link(name, `${season.id}/${name}`, title))}
        ${link('method', 'method', 'Method')} ${link('all', 'all', 'All seasons')}
      </nav>
    </div>`;
  }
}
