import { STARTING_VIEW } from '../../../shared/outputs/voxels/drawing/framing.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import type { OpenFilm, Shot } from '../film.ts';
import { STAGE_MS } from '../playback.ts';
import { BuildScene } from './build-scene.ts';
import { openPainter } from './open-painter.ts';
import { stagesOf } from './viewer.ts';

const LOST = new Refusal('unavailable', 'The browser dropped the picture. Make the clip again.');

export default ((copy, size) => {
  const stages = stagesOf(copy);
  const scene = new BuildScene(stages);
  let finished: Shot | undefined;
  let isLost = false;
  let wake: (() => void) | undefined;
  const painter = openPainter({
    repaint: () => wake?.(),
    lost: () => ((isLost = true), wake?.()),
  });
  return Promise.resolve({
    makingMs: stages.length * STAGE_MS,
    async shoot(position) {
      if (position === 1 && finished) return finished;
      while (!isLost) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const stage = scene.paint(painter, size, position, STARTING_VIEW);
        if (painter.ready && position === 1)
          return (finished = { picture: await createImageBitmap(painter.canvas) });
        if (painter.ready) return { picture: painter.canvas, caption: stages[stage]?.caption };
        // The shaders are still being compiled.
        await woken;
      }
      throw LOST;
    },
    close: () => painter.dispose(),
  });
}) satisfies OpenFilm;
