import { z } from 'zod';
import { shownCaption } from '../../../shared/outputs/masking.ts';
import { isBlockList, readBlockList } from '../../../shared/outputs/voxels/block-list.ts';
import {
  buildFileSchema,
  MAX_BUILD_CALLS,
  replayBuild,
  type Call,
} from '../../../shared/outputs/voxels/build.ts';
import { pictureSvg } from '../../../shared/outputs/voxels/drawing/picture.ts';
import { effortOf, MAX_EFFORT, TOO_MUCH_EFFORT } from '../../../shared/outputs/voxels/effort.ts';
import { gridAfter, type Stage } from '../../../shared/outputs/voxels/stages.ts';
import { isRecord, unwrapJson } from '../../../shared/platform/json.ts';
import { counted, plainLine } from '../../../shared/platform/text.ts';
import { plainFaults } from '../../../shared/platform/validate.ts';
import { WordList } from '../../platform/words/word-list.ts';
import type { OutputKind } from '../kind.ts';
import { badFile, NOTHING_TO_DRAW, overLimit, textOf } from '../limits.ts';
import { renderer } from '../rendering.ts';

/** Says what a file is, where that is plain, since any `.json` among outputs is taken for a build. */
function callsIn(json: unknown): Call[] {
  const { data, error } = buildFileSchema.safeParse(json, { error: plainFaults });
  if (data) return data.calls;
  if (json === undefined) throw badFile('is not valid JSON');
  if (isRecord(json) && Array.isArray(json.calls)) {
    const { path = [], message } = error.issues[0] ?? {};
    throw badFile(`is a broken build: ${z.core.toDotPath(path)}: ${message}`);
  }
  if (isRecord(json) && json.tool === 'voxel.exec')
    throw badFile("is a program for MineBench's voxel.exec: give the block list that it makes");
  if (Array.isArray(json))
    throw badFile(
      'is no voxel build, and as a list of answers it needs "instruction" and "output" in each item',
    );
  throw badFile('is not a build file: it needs a list of "calls", or MineBench\'s "blocks"');
}

export default {
  prepare(original, mask, wordRules) {
    const json = unwrapJson(textOf(original));
    const list = isBlockList(json) ? readBlockList(json) : undefined;
    if (list && 'fault' in list) throw badFile(list.fault);
    if (list && 'misfit' in list)
      return { copy: Buffer.from('[]'), measures: {}, unshowable: list.misfit };
    const calls = list ? [{ ops: list.ops }] : callsIn(json);
    if (calls.length > MAX_BUILD_CALLS) throw overLimit(calls.length, MAX_BUILD_CALLS, 'calls');
    const effort = calls
      .flatMap(({ ops }) => ops)
      .reduce((sum: number, raw) => sum + effortOf(raw), 0);
    if (effort > MAX_EFFORT) throw badFile(`is too much work: ${TOO_MUCH_EFFORT}`);

    const { blocks, stages, problems, overCap } = replayBuild(calls);
    if (blocks === 0) throw badFile(NOTHING_TO_DRAW);
    const words = new WordList(wordRules);
    const hidden = stages.filter(({ caption }) => words.hits(caption));
    const blind = stages.map((stage) => ({
      ...stage,
      caption: shownCaption(mask.inCaption(plainLine(stage.caption)), {
        hidden: hidden.includes(stage),
      }),
    }));
    const warnings = [
      ...(list?.warnings ?? []),
      ...(problems.length > 0 ? [`has ${counted(problems.length, 'skipped operation')}`] : []),
      ...(hidden.length > 0
        ? [`has ${counted(hidden.length, 'caption')} hidden by the word lists`]
        : []),
      ...(overCap > 0
        ? [`is cut at the block limit, with ${counted(overCap, 'cell')} left out`]
        : []),
    ];
    return { copy: Buffer.from(JSON.stringify(blind)), measures: { blocks }, warnings };
  },

  preview(copy, size) {
    const faces = pictureSvg(gridAfter(JSON.parse(textOf(copy)) as Stage[]), size);
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}">`;
    return renderer(`${svg}${faces}</svg>`).render().asPng();
  },
} satisfies OutputKind;
