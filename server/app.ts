// The only wiring: which services exist, what they are given, and what runs in which process.
import { createServer } from 'node:http';
import { PAGES } from '../shared/protocol/pages.ts';
import { startScheduler } from '../workers/editions/scheduler.ts';
import { startBuilders } from '../workers/harness/builders.ts';
import { startRefitting } from '../workers/ratings/refit.ts';
import { startErasure } from '../workers/voters/erasure.ts';
import { alertRoutes } from './alerts/routes.ts';
import { runShow } from './audience/show.ts';
import { ballotRoutes } from './ballots/routes.ts';
import { PickService } from './ballots/service.ts';
import { servePicks } from './ballots/sockets.ts';
import { editionAdminRoutes } from './editions/admin-routes.ts';
import { CardMaker } from './editions/cards.ts';
import { FightDirectory } from './editions/fight-directory.ts';
import { openScheduleFeed } from './editions/reveal.ts';
import { editionRoutes } from './editions/routes.ts';
import { Hub } from './hub/hub.ts';
import { resolveAdminToken, saveLocalAccess } from './platform/admin-token.ts';
import { healthRoutes } from './platform/http/health.ts';
import { listen } from './platform/http/listen.ts';
import { createWebApp } from './platform/http/web-app.ts';
import { openPlatform, type Platform, type PlatformOptions } from './platform/platform.ts';
import { visitorIdentifier } from './platform/visitor.ts';
import { promptRoutes } from './prompts/routes.ts';
import { Screening } from './prompts/screening.ts';
import { PromptService } from './prompts/service.ts';
import { streamBoard } from './prompts/sockets.ts';
import { ModelCaller } from './provider/caller.ts';
import { openLeaderboardFeed } from './ratings/feed.ts';
import { ratingRoutes } from './ratings/routes.ts';
import { rosterRoutes } from './roster/routes.ts';
import { RosterService } from './roster/service.ts';
import { keepSampleSeason } from './samples/season.ts';
import { VoterKeys } from './voters/voter-keys.ts';

export interface ArenaOptions extends PlatformOptions {
  hub: boolean;
  workers: boolean;
}

export interface Arena {
  /** Where the hub listens, if this process has one. */
  url: string | undefined;
  platform: Platform;
  stop(): Promise<void>;
}

/** What hubs and workers both use. */
function createServices(platform: Platform) {
  const caller = new ModelCaller(platform);
  return { caller, cards: new CardMaker(platform, new Screening(platform, caller)) };
}

type Services = ReturnType<typeof createServices>;

async function startWorkers(platform: Platform, { caller, cards }: Services): Promise<void> {
  // A restart is how a new key arrives, so it deserves a try at once.
  await caller.spending.resume();
  const loops = [
    startScheduler(platform, cards),
    startBuilders(platform, caller),
    startRefitting(platform),
    startErasure(platform),
  ];
  for (const loop of loops) await loop.run();
}

async function startHub(platform: Platform, { caller, cards }: Services): Promise<string> {
  const identify = visitorIdentifier(platform.settings.TRUST_PROXY, platform.log);
  const hub = new Hub(platform, identify);
  const voterKeys = new VoterKeys(platform);
  const fights = new FightDirectory(platform);
  const picks = new PickService(platform, fights, voterKeys);
  const prompts = new PromptService(platform, voterKeys);

  const schedule = await openScheduleFeed(platform);
  const leaderboard = await openLeaderboardFeed(platform);
  const board = await streamBoard(platform, hub, prompts);
  const hasPicked = servePicks(platform, hub, picks);
  await runShow(platform, hub, { schedule, leaderboard, hasPicked });

  const routes = [
    ...healthRoutes(platform),
    ...editionRoutes(platform, schedule, fights),
    ...editionAdminRoutes(platform, { cards, spending: caller.spending, schedule }),
    ...ballotRoutes(picks),
    ...promptRoutes(platform, prompts, board),
    ...ratingRoutes(leaderboard),
    ...rosterRoutes(new RosterService(platform, caller.client)),
    ...alertRoutes(platform),
  ];
  const adminToken = await resolveAdminToken(platform);
  const server = createServer(
    createWebApp(platform, { routes, pages: PAGES, identify, adminToken }),
  );
  hub.attach(server);
  const url = await listen(server, platform.settings);
  saveLocalAccess(platform, { url, token: adminToken });
  return url;
}

export async function startArena(options: ArenaOptions): Promise<Arena> {
  const platform = await openPlatform(options);
  const stop = () => platform.lifetime.end();
  try {
    const services = createServices(platform);
    await keepSampleSeason(platform);
    if (options.workers) await startWorkers(platform, services);
    const url = options.hub ? await startHub(platform, services) : undefined;
    return { url, platform, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
