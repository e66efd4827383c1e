import { turningPoints, whatIsNext } from '../../../shared/duels/editions/outlook.ts';
import type { Board, PromptQueue } from '../../../shared/duels/prompts/protocol.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { Room } from '../../audience/room.ts';
import { serveWatching } from '../../audience/watching.ts';
import { Feed } from '../../platform/feed.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import type { Alarm, LoopOptions } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { currentWordList } from '../../platform/words/store.ts';
import { readAgenda } from '../agenda-store.ts';
import { passing } from './holding.ts';
import { heldPrompts, newestPrompts, refusedPrompts, shownPrompt, topPrompts } from './store.ts';

const TOP_SHOWN = 30;
const NEWEST_SHOWN = 20;
const HELD_SHOWN = 200;
const REFUSED_SHOWN = 200;

export async function readBoard(platform: Platform, alarm?: Alarm): Promise<Board> {
  const { database, settings } = platform;
  const agenda = await readAgenda(platform);
  alarm?.at(...turningPoints(agenda));
  const top = await passing(platform, () => topPrompts(database, TOP_SHOWN));
  const newest = await passing(platform, () => newestPrompts(database, NEWEST_SHOWN));
  return {
    top: top.map(shownPrompt),
    fresh: newest.filter((prompt) => !top.some(({ id }) => id === prompt.id)).map(shownPrompt),
    cardAt: new Date(whatIsNext(agenda).card.cardAt).toISOString(),
    ...(!agenda.hasModels && { noModels: true }),
    cardSize: settings.CARD_SIZE,
  };
}

/** The board as moderators see it, with the prompts that wait for them. */
export async function promptQueue(platform: Platform): Promise<PromptQueue> {
  const board = await readBoard(platform);
  const words = await currentWordList(platform.database);
  const held = await heldPrompts(platform.database, HELD_SHOWN);
  const refused = await refusedPrompts(platform.database, REFUSED_SHOWN);
  return {
    held: held.map((prompt) => ({
      ...shownPrompt(prompt),
      reason: prompt.reason,
      marked: words.mark(prompt.text),
    })),
    board,
    refused: refused.map((prompt) => ({ ...shownPrompt(prompt), wasOnBoard: prompt.wasOnBoard })),
  };
}

export async function streamBoard(platform: Platform, hub: Hub): Promise<Feed<Board>> {
  const options: LoopOptions = {
    name: 'board',
    everyMs: 2 * SECOND,
    topics: ['prompts', 'settings'],
    restMs: 250,
  };
  const board = await Feed.open(platform, options, (alarm) => readBoard(platform, alarm));
  const room = new Room(platform.log, { latestOnly: ['prompts'] });
  serveWatching(hub, 'watch-prompts', room, () => board.value);
  board.onChange((latest) => room.send('prompts', latest));
  return board;
}
