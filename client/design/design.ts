import '@fontsource-variable/bricolage-grotesque/wght.css';
import { guardAim } from '../platform/aim.ts';
import { brand } from '../platform/brand.ts';
import './base.css';
import './controls.css';

// Asked for before the first layout would, so that a slow link is free again for the fight's file.
document.fonts.load("1rem 'Bricolage Grotesque Variable'").catch(() => undefined);
guardAim();

if (brand.accent) {
  const { style } = document.documentElement;
  style.setProperty('--brand-on-dark', brand.accent.onDark);
  style.setProperty('--brand-on-light', brand.accent.onLight);
}
