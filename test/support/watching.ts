import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { smallFight } from './builds.ts';

/** Anything that only a result of a `markedFight` holds. */
export const MARKS = /zqxj|wvky|86420975|97531864|97,531,864/i;

export function markedFight(prompt) {
  const { builds } = smallFight('markerlab/zqxjalpha', 'markerlab/wvkybeta');
  for (const { calls, model } of builds) calls[0].caption = `Made by ${model}`;
  return {
    prompt,
    builds: builds.map((build) => ({ ...build, timeMs: 86420975, tokens: 97531864 })),
  };
}

/** Returns a function that lists the marks in all that the page has received, and now shows. */
export function watchForMarks(page) {
  const received = [];
  page.on('response', (response) => {
    const body = response.text().catch(() => '');
    received.push(JSON.stringify(response.headers()), body);
  });
  page.on('websocket', (socket) => {
    socket.on('framereceived', ({ payload }) => received.push(String(payload)));
  });
  return async () => {
    const texts = await Promise.all([
      ...received,
      ...page.frames().map((frame) => frame.content()),
    ]);
    return texts.flatMap((text) => text.match(MARKS) ?? []);
  };
}

/** Gives every frame a global `draws`: how many WebGL draw calls it has made. */
export function countDraws(context) {
  return context.addInitScript(`{
    globalThis.draws = 0;
    const { drawElements } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElements = function (...input) {
      draws++;
      return drawElements.apply(this, input);
    };
  }`);
}

/** How many draw calls a frame makes in the next half second. */
export function drawsOf(frame) {
  return frame.evaluate(`new Promise((resolve) => {
    const before = draws;
    setTimeout(() => resolve(draws - before), 500);
  })`);
}

export async function seriousFaults(frame) {
  const axe = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
  await frame.evaluate(readFileSync(axe, 'utf8'));
  const { violations } = await frame.evaluate('axe.run({ iframes: false })');
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
