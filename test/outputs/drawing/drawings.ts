// Drawings as models write them. Each feature covers enough of its picture for its loss to show.
import { readFileSync } from 'node:fs';

const XMLNS = 'xmlns="http://www.w3.org/2000/svg"';
const XHTML = 'xmlns="http://www.w3.org/1999/xhtml"';
const XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"';
const SUN = '<circle cx="200" cy="150" r="90" fill="orange"/>';
const CORNERS = `<rect width="120" height="90" fill="teal"/>${SUN}<rect x="280" y="210" width="120" height="90" fill="navy"/>`;
const TILE = `<svg ${XMLNS} viewBox="0 0 2 2"><!-- A tile --><path d="M0 0h1v2h1V1H0z" fill="#c33"/></svg>`;

const FONT_SHEET = 'fonts.googleapis.com/css2?family=Press+Start+2P&display=swap';

/** What CDNs hold for these drawings, beside the fonts. */
export const CDN_FILES = { 'unpkg.com/tile.svg': { body: TILE, type: 'image/svg+xml' } };

export const svg = (inside, attributes = 'viewBox="0 0 400 300"') =>
  `<svg ${XMLNS} ${attributes}>${inside}</svg>`;

const words = (text) => `<text x="10" y="60" font-size="44">${text}</text>`;
const fixture = (path) =>
  readFileSync(new URL(`../../fixtures/outputs/${path}.svg`, import.meta.url), 'utf8');

/**
 * `window` is the size at which a browser shows the whole of it, if that is not 400 by 300.
 * `meant` is the well-formed drawing that a faulty one stands for.
 */
export const DRAWINGS = {
  'a cat with a shadow': { file: fixture('shadow/alpha/cat'), window: [400, 400] },
  'a cat without': { file: fixture('shadow/beta/cat'), window: [400, 400] },
  'sized by its style': { file: fixture('sizes/alder/chart'), window: [600, 400] },
  'wider than its viewBox': { file: fixture('sizes/alder/pelican'), window: [600, 400] },
  'sized by percent': { file: fixture('sizes/alder/sunset'), window: [800, 600] },
  'sized with no viewBox': { file: fixture('sizes/birch/chart'), window: [600, 400] },
  'not sized at all': { file: fixture('sizes/birch/pelican'), window: [500, 400] },
  'gradients and a glow': { file: fixture('sizes/birch/sunset'), window: [800, 600] },
  'sized by a style sheet': {
    file: svg(`<style>#art { width: 400px; height: 300px }</style>${SUN}`, 'id="art" width="90"'),
  },
  'sized in inches': { file: svg(CORNERS, 'width="5in" height="300pt"'), window: [480, 400] },
  'larger than a usual window': {
    file: svg(
      '<rect width="100%" height="100%" fill="pink"/><rect x="900" y="500" width="300" height="400"/><rect width="90" height="90"/>',
      'width="100%" height="100%"',
    ),
    window: [1200, 900],
  },
  'stretched out of its shape': {
    file: svg(CORNERS, 'width="600" height="200" viewBox="0 0 400 300" preserveAspectRatio="none"'),
    window: [600, 200],
  },
  'a viewBox that is not valid': { file: svg(CORNERS, 'width="400" height="300" viewBox="0 0 9"') },
  'an icon': {
    file: svg(
      '<path d="M4 12l5 6L20 6" fill="none" stroke="currentColor" stroke-width="2"/>',
      'viewBox="0 0 24 24"',
    ),
    window: [400, 400],
  },
  'rules for :root, svg, body and everything': {
    file: svg(`<style>:root { --sun: gold; background: #124 } :root > circle { fill: var(--sun) }
      svg { width: 100vw; height: 100vh } body { display: none } div { opacity: 0.2 }
      * { transform-origin: center }</style>${SUN}`),
  },
  'a background alone': {
    file: svg(
      '',
      'width="400" height="300" style="background: linear-gradient(red, blue) 0 0 / 50px 60px"',
    ),
  },
  'attributes that are seldom used': {
    file: svg(`<radialGradient id="g" fr="40%"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></radialGradient>
      <mask id="m" mask-type="alpha"><rect width="200" height="300"/></mask>
      <rect width="200" height="300" fill="url(#g)" mask="url(#m)"/>
      <filter id="f"><feTurbulence baseFrequency="0.03"/><feSpecularLighting specularExponent="3" surfaceScale="9">
      <feSpotLight x="300" y="0" z="200" pointsAtX="300" pointsAtY="80" limitingConeAngle="20"/></feSpecularLighting></filter>
      <rect x="220" width="180" height="200"/><rect x="220" width="180" height="200" filter="url(#f)"/>
      <text x="210" y="280" font-size="60" textLength="180" lengthAdjust="spacingAndGlyphs">Hi</text>`),
  },
  'rules that select on data, roles and places': {
    file: svg(`<style>[data-ripe=yes] { fill: red } [aria-hidden=true] { fill: green } rect:nth-child(5) { fill: blue }</style>
      <title>Fruit</title><rect width="130" height="300" data-ripe="yes"/>
      <rect x="135" width="130" height="300" aria-hidden="true"/><rect x="270" width="130" height="300"/>`),
  },
  'entities from a DOCTYPE': {
    file: `<?xml version="1.0" encoding="UTF-8"?>
      <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
      <!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY paint "fill: skyblue">
      <!ENTITY disc '${SUN}'> <!ENTITY sun "<g>&disc;</g>"> ]>
      <svg xmlns="&ns;" viewBox="0 0 400 300"><rect width="400" height="300" style="&paint;"/>&sun;</svg>`,
  },
  'CDATA and kept spaces': {
    file: svg(`<style><![CDATA[ svg > text { fill: crimson; font-size: 60px } ]]></style>
      <text y="90"><![CDATA[1 < 2 & 3]]></text><text y="200" xml:space="preserve">Far       apart</text>`),
  },
  'HTML in a foreignObject': {
    file: svg(`<style>div p { color: white }</style><foreignObject x="20" y="20" width="360" height="260">
      <div ${XHTML} style="background: indigo; height: 100%; font: 30px serif; display: flow-root">
      <p>Words that <b>wrap</b><br/>in a box</p><table bgcolor="gold"><tr><td colspan="2"><a href="https://example.com">A link</a></td></tr></table>
      </div></foreignObject>`),
  },
  'a switch and a link': {
    file: svg(`<switch><foreignObject width="400" height="150"><div ${XHTML} style="background: teal; height: 150px"/></foreignObject>
      ${words('No HTML here')}</switch><a href="https://example.com" fill="red" transform="translate(200 150)"><rect width="200" height="150"/></a>`),
  },
  'SMIL animation': {
    file: svg(`<path id="road" d="M0 0H300" /><rect width="100" height="100" fill="red">
      <animateMotion dur="2s" repeatCount="indefinite" keyPoints="0;1" keyTimes="0;1" calcMode="linear"><mpath href="#road"/></animateMotion></rect>
      <rect y="100" width="100" height="100"><animateTransform attributeName="transform" type="translate" by="300 0" dur="2s" repeatDur="indefinite"/>
      <set attributeName="fill" to="green" begin="1s"/></rect>
      <defs><rect id="one" width="9" height="9"/><rect id="two" width="400" height="90"/></defs>
      <use y="210" href="#one"><animate attributeName="href" values="#one;#two" dur="2s" repeatCount="indefinite"/></use>`),
  },
  'CSS animation': {
    file: svg(`<style>@keyframes spin { to { transform: rotate(100deg) } }
      rect { transform-box: fill-box; transform-origin: center; animation: spin 4s linear infinite }</style>
      <rect x="60" y="110" width="280" height="80" fill="purple"/><circle r="9" display="none"/>`),
  },
  'drawings within it': {
    file: svg(
      `<image width="130" height="300" href="data:image/svg+xml;base64,${btoa(TILE).replace(/.{60}/g, '$&&#10;')}"/>
      <image x="135" width="130" height="300" xlink:href="data:image/svg+xml;utf8,${encodeURIComponent(TILE)}"/>`,
      `${XLINK} width="400" height="300" style="background: url('data:image/svg+xml,${encodeURIComponent(TILE)}') right / 130px no-repeat"`,
    ),
  },
  'a font from Google Fonts': {
    file: svg(`<style>@import url('https://${FONT_SHEET.replace('&', '&amp;')}');
      text { font-family: 'Press Start 2P' }</style>${words('Start')}`),
  },
  'a linked font and a picture from a CDN': {
    file: `<?xml-stylesheet type="text/css" href="https://${FONT_SHEET.replace('&', '&amp;')}"?>
      ${svg(`<g font-family="'Press Start 2P'">${words('Tiles')}</g>
      <image y="100" width="200" height="200" href="https://unpkg.com/tile.svg"/>`)}`,
  },
  'a prefix on every element': {
    file: '<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><s:style>circle { fill: teal }</s:style><s:circle cx="200" cy="150" r="90"/></s:svg>',
  },
  'a <b> in its text': { file: svg(words('A <b>bold</b> sun') + SUN) },
  'a faint cloud far outside it': {
    file: svg(`${SUN}<circle cx="-4000" cy="50" r="40" opacity="0.5"/>`),
  },
  'a script that waits for a click': {
    file: svg(
      `${SUN}<script>document.querySelector('circle').addEventListener('click', (event) => event.target.remove())</script>`,
    ),
  },
  'no namespace, and a shadow': {
    file: fixture('shadow/alpha/cat').replace(XMLNS, ''),
    meant: fixture('shadow/alpha/cat'),
    window: [400, 400],
  },
  'a bare & and an &nbsp;': {
    file: svg(`${words('Sun &&nbsp;sea')}<use xlink:href="#sun" x="90"/><g id="sun">${SUN}</g>`),
    meant: svg(`${words('Sun &amp;&#160;sea')}<use href="#sun" x="90"/><g id="sun">${SUN}</g>`),
  },
  'a <br> and a <b> that never close': {
    file: `Here it is:\n${svg(words('A<br><b>bold sun') + SUN)}\nEnjoy!`,
    meant: svg(words('A bold sun') + SUN),
  },
};
