import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { AuditEntry, AuditPage as Page } from '../../shared/protocol/moderation.ts';
import { failed, loading } from '../design/states.ts';
import { PageElement } from '../platform/element.ts';
import { admin, smallButton } from './forms.ts';

function entryRow({ at, actor, action, details, outcome }: AuditEntry) {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  return html`<li>
    <p>
      <b><bdi>${actor}</bdi></b
      >: ${action}
      ${outcome === 'done' ? nothing : html`<span class="tag warn">${outcome ?? 'unfinished'}</span>`}
    </p>
    <p class="muted fine">
      ${when}${Object.entries(details).map(([name, value]) => html` · ${name}: <bdi>${value}</bdi>`)}
    </p>
  </li>`;
}

@customElement('audit-page')
export class AuditPage extends PageElement {
  @state() private cursor: number | null = null;
  private entries: AuditEntry[] = [];
  private readonly page = new Task(this, {
    args: () => [this.cursor],
    task: ([before]) => admin<Page>(before ? `/audit?before=${before}` : '/audit'),
    onComplete: ({ entries }) => (this.entries = [...this.entries, ...entries]),
  });

  override render() {
    return html`<h1>Audit log</h1>
      <ol class="entries">
        ${this.entries.map(entryRow)}
      </ol>
      ${this.page.render({
        pending: () => loading(),
        error: (error) => failed(error, () => this.page.run()),
        complete: ({ older }) => older && smallButton('Older entries', () => (this.cursor = older)),
      })}`;
  }
}
