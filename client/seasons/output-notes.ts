import { html, nothing } from 'lit';
import { isArenaFailure } from '../../shared/outputs/failures.ts';
import type { OutputView, SeasonPage } from '../../shared/seasons/protocol.ts';
import { takenDownMessage } from '../design/states.ts';
import { competitorLink, nameOf, pageOf, pathTag, seasonTable, transcriptLink } from './parts.ts';

const RETRIES = {
  crash: 'After a crash',
  timeout: 'After a timeout',
  empty: 'After an empty output',
};

export const deviationList = (deviations: string[]) =>
  html`<ul class="deviations">
    ${deviations.map((deviation) => html`<li class="notice" dir="auto">${deviation}</li>`)}
  </ul>`;

export function remarksOn({ failure, deviation, note, slips = [], takenDown }: OutputView): string {
  if (takenDown) return takenDownMessage(takenDown);
  const mended = slips.length > 0 && `Mended in the voters' copy: ${slips.join('; ')}`;
  const cause = failure && !isArenaFailure(failure) ? `Failed: ${failure}` : failure;
  return [cause, deviation && `Deviation: ${deviation}`, note, mended].filter(Boolean).join(' · ');
}

/** Past this many outputs, the notes of a whole season list only those with remarks. */
const MOST_LISTED = 500;

/** One competitor's outputs. */
export function outputTable(season: SeasonPage, competitor: string, onlyRemarked = false) {
  const outputs = season.outputs.filter((output) => output.competitor === competitor);
  // Of files that were only brought, nobody has said how many tries they took, or when.
  const { path, model } = season.plan.competitors.find(({ id }) => id === competitor) ?? {};
  const isRecorded = Boolean(path ?? model);
  const hasVersions = outputs.some(({ toolVersion }) => toolVersion);
  const hasRetries = isRecorded || outputs.some(({ retry }) => retry);
  const rows = season.plan.promptSet.prompts.flatMap(({ id, text }) => {
    const output = outputs.find(({ promptId }) => promptId === id);
    if (!output || (onlyRemarked && !remarksOn(output))) return [];
    const { toolVersion, retry, reusedFrom, failure } = output;
    const noRetry = isRecorded ? 'None' : 'Not recorded';
    const made = failure && !isArenaFailure(failure) ? 'Failed' : isRecorded ? 'Fresh' : 'Imported';
    return html`<tr>
      <th scope="row" class="words" dir="auto">
        ${season.bundle ? html`<a href="/seasons/${season.id}/gallery/${id}">${text}</a>` : text}
      </th>
      ${hasVersions ? html`<td><bdi>${toolVersion}</bdi></td>` : nothing}
      ${hasRetries ? html`<td>${retry ? RETRIES[retry] : noRetry}</td>` : nothing}
      <td>
        ${reusedFrom ? html`Reused from <a href="/seasons/${reusedFrom}">${reusedFrom}</a>` : made}
      </td>
      <td class="words" dir="auto">${transcriptLink(season, output)} ${remarksOn(output)}</td>
    </tr>`;
  });
  if (rows.length === 0) return html`<p class="muted">No output has a remark.</p>`;
  const label = `Outputs of ${nameOf(season, competitor)}`;
  const head = [
    'Prompt',
    hasVersions && 'Tool version',
    hasRetries && 'Retry',
    'Output',
    'Remarks',
  ];
  return seasonTable(label, head.filter(Boolean), rows);
}

export function outputNotesPage(season: SeasonPage) {
  const { deviations, competitors, promptSet } = season.plan;
  const isLarge = season.outputs.length > MOST_LISTED;
  const sections = competitors.map(
    ({ id, path, deviations: own }) =>
      html`<section class="panel season-section">
        <div class="section-head">
          <h2>${competitorLink(season, id)}</h2>
          ${pathTag(path)}
        </div>
        ${own.length > 0 ? deviationList(own) : nothing} ${outputTable(season, id, isLarge)}
      </section>`,
  );
  return pageOf(
    'Output notes',
    html`<section class="season-section">
        <h2>Known deviations from the protocol</h2>
        ${
          deviations.length > 0
            ? deviationList(deviations)
            : html`<p class="muted">None is recorded for the season as a whole.</p>`
        }
      </section>
      ${sections}`,
    html`How each output was made, for prompt set <bdi>${promptSet.version}</bdi>.
      ${isLarge ? 'Only outputs with remarks are listed here, and each competitor’s page has the rest.' : nothing}
      ${season.status === 'open' ? 'The files, and notes that describe them, appear when voting closes.' : nothing}`,
  );
}
