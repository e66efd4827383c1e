import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { failed, loading } from '../design/states.ts';
import { api } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';

/** A game's instructions, as the league stored them. */
@customElement('game-instructions')
export class GameInstructions extends PageElement {
  @property() path = '';
  private readonly text = new Task(this, {
    args: () => [this.path] as const,
    task: ([path]) => api<{ instructions: string }>(path),
  });

  override render() {
    return this.text.render({
      pending: () => loading(),
      error: (error) => failed(error, () => this.text.run()),
      complete: ({ instructions }) => html`<pre class="listing wrapped">${instructions}</pre>`,
    });
  }
}
