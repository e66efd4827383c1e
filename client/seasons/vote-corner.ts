import { html, nothing, type TemplateResult } from 'lit';
import type { Choice, Side } from '../../shared/ballots/choices.ts';
import type { PresentReason } from '../../shared/ballots/counting.ts';
import type { NamedOutput, SeasonPage, VoteAnswer } from '../../shared/seasons/protocol.ts';
import { pickMark } from '../ballots/pick-mark.ts';
import { competitorLink, pathName } from './parts.ts';

function madeWith({ path, toolVersion, reusedFrom }: NamedOutput) {
  const facts = [pathName(path), toolVersion, reusedFrom && `reused from ${reusedFrom}`].filter(
    Boolean,
  );
  return facts.length > 0
    ? html`<p class="made-with"><bdi>${facts.join(' · ')}</bdi></p>`
    : nothing;
}

/** One side of a showing: blindfolded until the ballot is answered, and then named. */
export function voteCorner(
  season: SeasonPage,
  side: Side,
  {
    choice,
    answer,
    reason,
  }: { choice?: Choice; answer?: VoteAnswer; reason?: PresentReason | null },
  viewer: TemplateResult,
) {
  const letter = side.toUpperCase();
  const named = answer?.result[side];
  const label = choice && { [side]: 'Your pick', tie: 'Tie', both_bad: 'Both bad' }[choice];
  const mark = label && pickMark(reason, label);
  const name = named
    ? html`<h2 class="builder named" title=${named.name}>
        ${competitorLink(season, named.competitor)}
      </h2>`
    : html`<span class="builder blindfold" aria-hidden="true"></span>`;
  return html`<section
    class="corner"
    data-side=${side}
    ?data-picked=${Boolean(mark) && choice === side}
    aria-label="Output ${letter}"
  >
    <header>
      <span class="side-badge">${letter}</span>
      ${name} ${mark ? html`<span class="tag">${mark}</span>` : nothing}
    </header>
    ${viewer} ${named ? madeWith(named) : nothing}
  </section>`;
}
