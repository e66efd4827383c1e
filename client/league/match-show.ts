import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { gameOf } from '../../shared/league/games/index.ts';
import type { League, MatchReplay, MatchSummary, PoolView } from '../../shared/league/protocol.ts';
import { isEvidence } from '../../shared/league/referee.ts';
import { empty, failed, loading } from '../design/states.ts';
import { api } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';
import './match-viewer.ts';
import { pathTo } from './parts.ts';

/** Plays one match after another: each game in turn, its leader against the best it has met. */
@customElement('match-show')
export class MatchShow extends PageElement {
  @property({ attribute: false }) league!: League;
  @property({ attribute: false }) pools: PoolView[] = [];
  @state() private turn = 0;

  private readonly match = new Task(this, {
    args: () => [this.league.id, this.turn, this.played.length > 0] as const,
    task: async ([league, turn]) => {
      const pool = this.played[turn % this.played.length];
      if (!pool) return null;
      const order = pool.programs.map(({ id }) => id);
      const path = `/leagues/${league}/games/${pool.game}/matches?limit=200&program=${order[0]}`;
      const { matches } = await api<{ matches: MatchSummary[] }>(path);
      const standing = ({ first, second }: MatchSummary) =>
        order.indexOf(first) + order.indexOf(second);
      const best = matches.filter(isEvidence).sort((one, other) => standing(one) - standing(other));
      const chosen = best[Math.floor(turn / this.played.length) % best.length];
      return chosen ? api<MatchReplay>(`/leagues/${league}/matches/${chosen.id}`) : null;
    },
  });

  private get played(): PoolView[] {
    return this.pools.filter(({ programs }) => programs.some(({ score }) => score !== null));
  }

  override render() {
    const { value: match, error } = this.match;
    if (error) return failed(error, () => this.match.run());
    if (match === null) return empty('Replays appear here once matches have been played.');
    if (!match) return loading();
    return html`<section aria-label="Featured match">
      <div class="titled spread">
        <a href=${pathTo(this.league, 'matches', match.id)}
          >${gameOf(match.game).name}, match ${match.id}</a
        >
        <button class="link-button" @click=${() => this.turn++}>Show another</button>
      </div>
      <match-viewer
        .league=${this.league}
        .match=${match}
        @finished=${() => this.turn++}
      ></match-viewer>
    </section>`;
  }
}
