import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { SeasonPage, SeasonStandings } from '../../shared/seasons/protocol.ts';
import type { Glicko2Standing } from '../../shared/ratings/glicko2-places.ts';
import { empty } from '../design/states.ts';
import { PageElement } from '../platform/element.ts';
import { profileOf } from './competitors.ts';
import { LiveStandings } from './live-standings.ts';
import { deviationList, outputTable } from './output-notes.ts';
import { pageOf, pathName, seasonTable } from './parts.ts';
import { bothBadRate, placeText, ratingText, recordText, tierTag } from './standings-tables.ts';

@customElement('season-competitor')
export class SeasonCompetitor extends PageElement {
  @property({ attribute: false }) season!: SeasonPage;
  @property() competitorId = '';

  private readonly live = new LiveStandings(this, () => this.season.id);

  override render() {
    const { season } = this;
    const competitor = season.plan.competitors.find(({ id }) => id === this.competitorId);
    if (!competitor) return pageOf('Nobody here', empty('This season has no such competitor.'));
    const { id, name, about, url, path, model, deviations } = competitor;
    return pageOf(
      name,
      html`<section class="panel season-section">
          <h2>Profile</h2>
          ${profileOf(competitor)}
          ${
            deviations.length > 0
              ? deviationList(deviations)
              : html`<p class="muted">
                  ${competitor.followedProtocol ? 'The operator attests that it followed the protocol.' : 'The operator has not said how its outputs were made.'}
                </p>`
          }
        </section>
        <section class="panel season-section">
          <h2>Results</h2>
          ${this.live.render((results) => this.results(results))}
        </section>
        <section class="panel season-section">
          <h2>Outputs</h2>
          ${outputTable(season, id)}
        </section>`,
      html`${path ? `${pathName(path)}.` : nothing}
        ${model ? html`Made with <code>${model}</code>.` : nothing}
        <bdi>${about}</bdi>
        ${url ? html`<a href=${url} rel="noopener nofollow">Its own site</a>` : nothing}`,
    );
  }

  private results({ standings, waiting, categories }: SeasonStandings) {
    const row = (title: string, all: Glicko2Standing[]) => {
      const own = all.find(({ competitor }) => competitor === this.competitorId);
      if (!own) return nothing;
      return html`<tr>
        <th scope="row"><bdi>${title}</bdi></th>
        <td class="place">${placeText(own, all)}</td>
        <td class="score">${ratingText(own)}</td>
        <td>${tierTag(own)}</td>
        <td>${recordText(own)}</td>
        <td>${bothBadRate(own)}</td>
      </tr>`;
    };
    return seasonTable(
      'Results by category',
      ['Category', 'Place', 'Rating', 'Tier', 'Won, lost, tied', 'Both bad'],
      [
        row('All prompts', [...standings, ...waiting]),
        categories.map((each) => row(each.category, each.standings)),
      ],
    );
  }
}
