import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { FightStanding } from '../../shared/ratings/fights.ts';
import { PageElement } from '../platform/element.ts';
import { leaderboard } from './leaderboard.ts';
import './model-comparison.ts';
import { modelLink } from './model-link.ts';
import './standings-table.ts';
import './leaderboard-page.css';

function podiumStep({ competitor, rating }: FightStanding, index: number) {
  return html`<li data-place=${index + 1}>
    ${modelLink(competitor)}
    <span class="muted">${Math.round(rating)}</span>
    <span class="plinth" aria-hidden="true">${index + 1}</span>
  </li>`;
}

@customElement('leaderboard-page')
export class LeaderboardPage extends PageElement {
  private readonly leaderboard = this.watch(leaderboard);

  override render() {
    const ranked =
      this.leaderboard.value?.standings.filter(({ provisional }) => !provisional) ?? [];
    return html`<div class="page">
      <div class="page-head">
        <h1>Leaderboard</h1>
        <p>Every counted pick moves it, live.</p>
        <a href="/methodology">How ratings work</a>
      </div>
      ${
        ranked.length > 0
          ? html`<ol class="podium" aria-label="Podium">
              ${ranked.slice(0, 3).map(podiumStep)}
            </ol>`
          : nothing
      }
      <standings-table></standings-table>
      <model-comparison></model-comparison>
    </div>`;
  }
}
