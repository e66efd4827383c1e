import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { ROLES, type Account, type NewAccount } from '../../shared/protocol/moderation.ts';
import { failed, loading } from '../design/states.ts';
import { PageElement } from '../platform/element.ts';
import { longDate } from '../platform/times.ts';
import { decide } from './dialogs.ts';
import { admin, smallButton, Submission } from './forms.ts';

@customElement('team-page')
export class TeamPage extends PageElement {
  @state() private added: NewAccount | undefined;
  private readonly team = new Task(this, {
    args: () => [],
    task: () => admin<{ moderators: Account[] }>('/moderators'),
  });
  private readonly submission = new Submission(async (fields) => {
    this.added = await admin<NewAccount>('/moderators', fields);
    await this.team.run();
  });

  constructor() {
    super();
    this.watch(this.submission);
  }

  private revoke({ name }: Account): void {
    decide({
      title: `Revoke ${name}`,
      explanation: 'The password stops working, and every open console of theirs is cut off.',
      confirm: 'Revoke',
      act: () =>
        admin(`/moderators/${encodeURIComponent(name)}/revoke`, {}).then(() => this.team.run()),
    });
  }

  override render() {
    const { value, error } = this.team;
    const waiting = error ? failed(error, () => this.team.run()) : loading();
    return html`<h1>Team</h1>
      <form class="panel stack" @submit=${this.submission.submit}>
        <div class="row ends">
          <label class="labelled">
            Name, published with their rulings
            <input class="field" name="name" required maxlength="32" autocomplete="off" />
          </label>
          <select class="field" name="role" aria-label="Role">
            ${ROLES.map((role) => html`<option>${role}</option>`)}
          </select>
          <button class="button small" ?disabled=${this.submission.value.busy}>Add</button>
        </div>
        ${this.submission.problem}
        ${
          this.added &&
          html`<p class="notice" role="status">
            The password of ${this.added.name}, shown only now:
            <code class="secret">${this.added.password}</code>
          </p>`
        }
      </form>
      ${
        value
          ? html`<ul class="entries">
              ${value.moderators.map((account) => this.entry(account))}
            </ul>`
          : waiting
      }`;
  }

  private entry(account: Account) {
    const { name, role, addedAt, revokedAt } = account;
    return html`<li class="spread">
      <div>
        <p class="lead-line"><bdi>${name}</bdi></p>
        <p class="row muted fine">
          <span class="tag ${revokedAt ? '' : 'good'}">${role}</span>
          ${revokedAt ? 'Revoked' : 'Added'} on ${longDate(revokedAt ?? addedAt)}
        </p>
      </div>
      ${revokedAt ? nothing : smallButton('Revoke', () => this.revoke(account))}
    </li>`;
  }
}
