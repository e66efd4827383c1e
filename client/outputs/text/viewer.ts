import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { whenLoaded } from '../../design/states.ts';
import { PageElement } from '../../platform/element.ts';
import { markDrawn } from '../shown.ts';
import { textOf, type Exhibit, type Viewer } from '../viewer.ts';
import { makeReachable, shrinkToFit } from './fitting.ts';
import { colourCode, setText } from './markdown.ts';
import './text-view.css';

@customElement('text-view')
export class TextView extends PageElement {
  @property({ attribute: false }) exhibit!: Exhibit;
  private readonly article = Object.assign(document.createElement('article'), { dir: 'auto' });

  private readonly setting = this.load(async () => {
    const { article } = this;
    article.replaceChildren(setText(textOf(this.exhibit.copy)) ?? '');
    colourCode(article);
    if (article.querySelector('.formula')) (await import('./typesetting.ts')).typeset(article);
    return article;
  });

  constructor() {
    super();
    this.whileConnected(() => {
      const { label, viewing } = this.exhibit;
      Object.assign(this, { tabIndex: 0, role: 'group', ariaLabel: label });
      this.toggleAttribute('data-unattended', viewing.unattended);
      // Fitting changes the text's size, which an observer may not do while it reports.
      const fit = () => requestAnimationFrame(() => this.fit());
      const sizes = new ResizeObserver(fit);
      for (const element of [this, this.article]) sizes.observe(element);
      document.fonts.addEventListener('loadingdone', fit);
      const stopFollowing = viewing.reading.subscribe(() => this.follow());
      return () => {
        sizes.disconnect();
        document.fonts.removeEventListener('loadingdone', fit);
        stopFollowing();
      };
    });
  }

  private fit(): void {
    if (this.exhibit.viewing.unattended) shrinkToFit(this.article);
    else makeReachable(this.article);
    this.follow();
  }

  private follow(): void {
    const { unattended, reading } = this.exhibit.viewing;
    if (unattended) this.scrollTop = reading.value * (this.scrollHeight - this.clientHeight);
  }

  protected override updated(): void {
    markDrawn(this, this.contains(this.article));
  }

  override render() {
    return whenLoaded(this.setting, (article) => article);
  }
}

export default {
  draw: (exhibit) => html`<text-view .exhibit=${exhibit}></text-view>`,
  hint: 'Scroll to read each.',
  flat: true,
} satisfies Viewer;
