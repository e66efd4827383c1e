// With `wiring/`, the only place that says which services exist and what runs in which process.
import { createServer } from 'node:http';
import { Stages } from './audience/chat/stages.ts';
import { VoterKeys } from './ballots/voter-keys.ts';
import { Viewers } from './duels/viewers.ts';
import { CardMaker } from './duels/editions/cards.ts';
import { FightDirectory } from './duels/editions/fight-directory.ts';
import { openScheduleFeed } from './duels/editions/reveal.ts';
import { Screening } from './duels/prompts/screening.ts';
import { SealedFiles } from './fights/sealed-files.ts';
import { Pictures } from './fights/sharing/pictures.ts';
import { ModelCaller } from './models/caller.ts';
import { OutputFiles } from './outputs/files.ts';
import { Doorkeeper } from './moderation/doorkeeper.ts';
import { watchingProxies } from './operations/proxy-watch.ts';
import { resolveAdminToken, saveLocalAccess } from './platform/admin-token.ts';
import { drawLogo } from './platform/brand/logo.ts';
import { Commands } from './platform/commands.ts';
import { databaseRefusal, isDatabaseFailure } from './platform/database/database.ts';
import { brandRoutes } from './platform/http/brand-routes.ts';
import { drainOnEnd } from './platform/http/drain.ts';
import { listen } from './platform/http/listen.ts';
import type { Route } from './platform/http/route.ts';
import { createWebApp } from './platform/http/web-app.ts';
import { Hub } from './platform/hub/hub.ts';
import { checkInternals } from './platform/hub/self-check.ts';
import {
  openPlatform,
  withoutTimeLimit,
  type Platform,
  type PlatformOptions,
} from './platform/platform.ts';
import { relayChanges } from './platform/relay.ts';
import { afterChangeOf, StoredSettings } from './platform/stored-settings.ts';
import { visitorIdentifier } from './platform/visitor.ts';
import { adjusting } from './wiring/adjusting.ts';
import { ballots } from './wiring/ballots.ts';
import { chat } from './wiring/chat.ts';
import { duels } from './wiring/duels.ts';
import { league } from './wiring/league.ts';
import { duelReserve, models } from './wiring/models.ts';
import { moderation } from './wiring/moderation.ts';
import { operations } from './wiring/operations.ts';
import { outputs } from './wiring/outputs.ts';
import type { HubServices, Part, Services } from './wiring/part.ts';
import { programme } from './wiring/programme.ts';
import { seasons } from './wiring/seasons.ts';
import { asOffered, homeRoutes, isOffered } from './wiring/sections.ts';
import { shows } from './wiring/shows.ts';
import { siteOf } from './wiring/site.ts';
import { streaming } from './wiring/streaming.ts';

const PARTS = [
  operations,
  models,
  outputs,
  duels,
  seasons,
  league,
  shows,
  ballots,
  moderation,
  adjusting,
  streaming,
  chat,
  programme,
];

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

function seed(platform: Platform): Promise<void> {
  return withoutTimeLimit(platform, async (database) => {
    for (const part of PARTS) {
      if (isOffered(part, platform.settings)) await part.seed?.({ ...platform, database });
    }
  });
}

async function startWorkers(services: Services): Promise<void> {
  for (const part of PARTS) {
    for (const loop of (await part.work?.(services)) ?? []) await loop.run();
  }
}

async function startHub(shared: Services): Promise<string> {
  const { platform } = shared;
  const { settings } = platform;
  // A logo that cannot be drawn stops the start.
  if (settings.SITE_LOGO) await drawLogo(settings, 1);
  await checkInternals();
  const identify = await watchingProxies(
    platform,
    visitorIdentifier(platform.settings.TRUST_PROXY),
  );
  const adminToken = await resolveAdminToken(platform);
  const gate = new Doorkeeper(platform, adminToken);
  const commands = new Commands(platform, adminToken);
  const services: HubServices = {
    ...shared,
    identify,
    gate,
    commands,
    hub: new Hub(platform, identify),
    viewers: new Viewers(platform.log),
    voterKeys: new VoterKeys(platform),
    fights: new FightDirectory(platform),
    sealed: await SealedFiles.open(platform),
    stages: new Stages(),
    pictures: new Pictures(platform),
    schedule: await openScheduleFeed(platform),
  };
  const served = new Map<Part, Route[]>();
  for (const part of PARTS) served.set(part, (await part.serve?.(services)) ?? []);
  const offered = () => ({
    site: siteOf(settings),
    routes: [
      ...homeRoutes(settings),
      ...brandRoutes(settings),
      services.sealed.route(),
      ...[...served].flatMap(([part, routes]) => asOffered(part, routes, settings)),
    ],
  });
  const server = createServer(createWebApp(platform, { offered, identify, gate, commands }));
  services.hub.attach(server);
  drainOnEnd(server, platform);
  const url = await listen(server, settings);
  const leaveAccess = () =>
    saveLocalAccess(platform, { url, token: adminToken, publicUrl: settings.PUBLIC_URL });
  leaveAccess();
  afterChangeOf(platform, ['PUBLIC_URL'], leaveAccess);
  return url;
}

export async function startArena(options: ArenaOptions): Promise<Arena> {
  const platform = await openPlatform(options);
  const stop = () => platform.lifetime.end();
  try {
    await relayChanges(platform);
    const storedSettings = await StoredSettings.open(platform);
    const caller = new ModelCaller(platform, duelReserve(platform));
    const cards = new CardMaker(platform, new Screening(platform, caller));
    const services = { platform, storedSettings, caller, cards, files: new OutputFiles(platform) };
    for (const part of PARTS) await part.prepare?.(services);
    if (options.workers) afterChangeOf(platform, ['SECTIONS', 'SAMPLES'], () => seed(platform));
    await seed(platform);
    if (options.workers) await startWorkers(services);
    const url = options.hub ? await startHub(services) : undefined;
    return { url, platform, stop };
  } catch (error) {
    await stop();
    throw isDatabaseFailure(error) ? databaseRefusal(platform.settings, error) : error;
  }
}
