export interface DrawingNews {
  /** From 0, when the paper is blank, to 1. */
  position: number;
  transform: string;
}

/** Runs in the drawing's frame, as text, so it can use nothing else in this file. */
export function playDrawing(source: string): void {
  const svg = document.importNode(
    new DOMParser().parseFromString(source, 'image/svg+xml').documentElement,
    true,
  );
  const [, , boxWidth = 1, boxHeight = 1] = (svg.getAttribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  // Copies that earlier releases made have a viewBox alone.
  const width = Number(svg.getAttribute('width')) || boxWidth;
  const height = Number(svg.getAttribute('height')) || boxHeight;
  // A box is laid out in whole pixels, which would bend the shape of a tiny one.
  const growth = Math.max(1, 200 / Math.max(width, height));

  // The copy holds no script. Should one ever get through, this stops it.
  const policy = { httpEquiv: 'Content-Security-Policy', content: "script-src 'none'" };
  document.head.append(Object.assign(document.createElement('meta'), policy));

  /** The drawing's own style sheets apply to this whole document, and must move nothing here. */
  function insist({ style }: ElementCSSInlineStyle, properties: Record<string, string>): void {
    for (const [name, value] of Object.entries(properties))
      style.setProperty(name, value, 'important');
  }
  function layer(properties: Record<string, string>, inside: Element): HTMLElement {
    const made = document.createElement('drawing-layer');
    insist(made, { all: 'initial', display: 'block', ...properties });
    made.append(inside);
    return made;
  }
  // The drawing is laid out at its own size and then scaled, so a border or a pattern scales too.
  const sheet = layer({ width: 'max-content', 'transform-origin': '0 0' }, svg);
  // The paper would show around a dark drawing as a hairline. So the filter makes one layer of the
  // two, which is then cut just inside its edge.
  const edge = { filter: 'brightness(1)', 'clip-path': 'inset(1px round 8px)', overflow: 'hidden' };
  const paper = layer({ ...edge, background: 'white' }, sheet);
  const view = layer(
    { position: 'fixed', inset: '0', display: 'grid', 'place-content': 'center', opacity: '0' },
    paper,
  );
  view.inert = true;
  // The body stays, though unused, since Safari paints a frame white if it has none.
  const { documentElement: root, body } = document;
  for (const each of [root, body]) insist(each, { all: 'initial', overflow: 'hidden' });

  svg.setAttribute('data-root', '');
  for (const style of svg.querySelectorAll('style'))
    style.textContent = style.textContent.replace(/:root\b/g, '[data-root]');
  root.append(view);
  const { position, fontSize } = getComputedStyle(svg);
  insist(root, { 'font-size': fontSize });
  insist(svg, {
    ...{ width: `${Math.round(width * growth)}px`, height: `${Math.round(height * growth)}px` },
    ...{ 'min-width': '0', 'min-height': '0', 'max-width': 'none', 'max-height': 'none' },
    ...{ display: 'block', margin: '0', position: 'static' },
    // Such a transform only centred it in a window.
    ...(/absolute|fixed/.test(position) && { transform: 'none' }),
  });

  function fit(): void {
    const { offsetWidth, offsetHeight } = sheet;
    const scale = Math.min((innerWidth - 12) / offsetWidth, (innerHeight - 12) / offsetHeight);
    insist(sheet, { transform: `scale(${scale})` });
    insist(paper, { width: `${offsetWidth * scale}px`, height: `${offsetHeight * scale}px` });
  }
  const sizes = new ResizeObserver(fit);
  for (const each of [view, sheet]) sizes.observe(each);

  const drawable =
    'path, rect, circle, ellipse, line, polyline, polygon, text, use, image, foreignObject';
  const shapes = [...svg.querySelectorAll<SVGGraphicsElement>(drawable)]
    .filter((shape) => !shape.closest('defs, symbol, clipPath, mask, pattern, marker'))
    .map((shape) => ({
      shape,
      visibility: shape.style.visibility,
      shown: 1,
      animation: undefined as Animation | undefined,
    }));
  /** The share of the whole time that one shape takes. Several are under way at once. */
  const span = Math.min(1, Math.max(3 / shapes.length, 0.03));

  /** Its outline is traced, and then it fills. Each ends on its own style, whatever that is. */
  function entrance(shape: SVGGraphicsElement): Keyframe[] {
    const length =
      shape instanceof SVGGeometryElement &&
      !shape.hasAttribute('pathLength') &&
      // Measuring a shape that is not displayed throws.
      shape.getClientRects().length > 0 &&
      shape.getTotalLength();
    if (!length) return [{ opacity: 0, offset: 0 }];
    const { stroke, fill, strokeWidth } = getComputedStyle(shape);
    const pen =
      stroke === 'none'
        ? { stroke: fill, strokeWidth: `${boxWidth / 250}px` }
        : { stroke, strokeWidth };
    const traced = { ...pen, fillOpacity: 0, strokeDasharray: `${length}` };
    return [
      { ...traced, strokeDashoffset: `${length}`, offset: 0 },
      { ...traced, strokeDashoffset: '0', offset: 0.6 },
    ];
  }

  addEventListener('message', ({ source: sender, data }: MessageEvent<DrawingNews>) => {
    if (sender !== parent) return;
    insist(view, { transform: data.transform, opacity: '1' });
    for (const [at, each] of shapes.entries()) {
      const start = ((1 - span) * at) / Math.max(shapes.length - 1, 1);
      const shown =
        data.position >= 1 ? 1 : Math.min(Math.max((data.position - start) / span, 0), 1);
      if (shown === each.shown) continue;
      each.shown = shown;
      each.shape.style.visibility = shown === 0 ? 'hidden' : each.visibility;
      if (shown === 0 || shown === 1) {
        each.animation?.cancel();
        continue;
      }
      each.animation ??= new Animation(new KeyframeEffect(each.shape, entrance(each.shape), 1000));
      each.animation.pause();
      each.animation.currentTime = 1000 * shown;
    }
  });
  parent.postMessage('running', '*');
}
