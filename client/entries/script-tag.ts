// Runs in other sites' pages as a classic script, so it imports nothing and leaves no global.
// The widget itself stays in a frame, out of reach of the host's styles and scripts.
if (!customElements.get('blindpick-duel')) {
  const arenaUrl = new URL((document.currentScript as HTMLScriptElement).src).origin;
  const options = ['theme', 'autoplay', 'loop', 'side'];
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block; height: 520px; }
    :host([hidden]) { display: none; }
    iframe { width: 100%; height: 100%; border: 0; border-radius: 14px; }`);

  customElements.define(
    'blindpick-duel',
    class extends HTMLElement {
      static get observedAttributes() {
        return ['fight', ...options];
      }

      private readonly frame = document.createElement('iframe');

      constructor() {
        super();
        Object.assign(this.frame, {
          title: `A duel at ${new URL(arenaUrl).host}`,
          loading: 'lazy',
          allow: 'fullscreen',
        });
        const root = this.attachShadow({ mode: 'open' });
        root.adoptedStyleSheets = [styles];
        root.append(this.frame);
      }

      connectedCallback(): void {
        this.attributeChangedCallback();
      }

      attributeChangedCallback(): void {
        const fight = encodeURIComponent(this.getAttribute('fight') || 'live');
        const url = new URL(`/embed/${fight}`, arenaUrl);
        for (const name of options) {
          const value = this.getAttribute(name);
          if (value !== null) url.searchParams.set(name, value);
        }
        if (this.frame.src !== url.href) this.frame.src = url.href;
      }
    },
  );
}
