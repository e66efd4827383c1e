// What a submission must agree with in the seasons before it.
import { isDeepStrictEqual } from 'node:util';
import { isSameName } from '../../shared/platform/names.ts';
import { slotOfEntry, type Entry } from '../../shared/seasons/manifest.ts';
import { kindOf, slotOf, type Competitor, type Plan } from '../../shared/seasons/plan.ts';
import type { Database } from '../platform/database/database.ts';
import { earlierUsesOf, outputsOf, withTranscript } from './output-store.ts';
import { listSeasons, type Season } from './season-store.ts';

type Reusable = Awaited<ReturnType<typeof withTranscript>>;

const wording = ({ promptSet }: Plan) =>
  new Map(promptSet.prompts.map(({ id, text }) => [id, text]));

function pipelineChange(then: Competitor, now: Competitor): string | undefined {
  if (then.path && now.path && then.path !== now.path) return 'took another path';
  const isOther = then.model && now.model && !isSameName(then.model, now.model);
  return isOther ? 'had another model' : undefined;
}

export class History {
  private constructor(
    private readonly seasons: Season[],
    private readonly reusable: Map<string, Reusable>,
    /** A season that had this file in this slot. */
    private readonly seasonOfFile: Map<string, string>,
  ) {}

  static async read(database: Database, entries: Entry[]): Promise<History> {
    const all = await listSeasons(database);
    const seasons = all.filter(({ status, sample }) => status !== 'draft' && !sample);
    const reusable = new Map<string, Reusable>();
    for (const id of new Set(entries.flatMap(({ reusedFrom }) => reusedFrom ?? []))) {
      for (const output of await outputsOf(database, id)) {
        if (output.fileHash)
          reusable.set(`${id}/${slotOf(output)}`, await withTranscript(database, output));
      }
    }
    const hashes = entries.flatMap(({ sha256 }) => sha256 ?? []);
    const uses = (await earlierUsesOf(database, hashes)).map(
      (use) => [`${slotOf(use)} ${use.fileHash}`, use.seasonId] as const,
    );
    return new History(seasons, reusable, new Map(uses));
  }

  planFaults(plan: Plan): string[] {
    const { version } = plan.promptSet;
    const alike = this.seasons.filter((season) => kindOf(season.plan) === kindOf(plan));
    return alike.flatMap(({ id, plan: earlier }) => {
      const faults = plan.competitors.flatMap((now) => {
        const then = earlier.competitors.find((each) => each.id === now.id);
        const change = then && pipelineChange(then, now);
        return change ? `${now.id} ${change} in ${id}: a changed pipeline needs a new id` : [];
      });
      if (
        earlier.promptSet.version === version &&
        !isDeepStrictEqual(wording(earlier), wording(plan))
      ) {
        faults.push(`prompt set ${version} had other prompts in ${id}: give it a new version`);
      }
      return faults;
    });
  }

  reusedOutput(entry: Entry): Reusable | undefined {
    return this.reusable.get(`${entry.reusedFrom}/${slotOfEntry(entry)}`);
  }

  reuseFault(plan: Plan, entry: Entry): string | undefined {
    const { reusedFrom: id, sha256 } = entry;
    if (!id) return this.freshnessFault(plan, entry);
    const season = this.seasons.find((each) => each.id === id);
    // Closing this one would publish the output by name while the other still took votes.
    if (season?.status !== 'closed') return `there is no closed season ${id} to reuse it from`;
    const { version } = season.plan.promptSet;
    if (version !== plan.promptSet.version) return `${id} had another prompt set, ${version}`;
    const output = this.reusedOutput(entry);
    if (output?.kind !== kindOf(plan)) return `${id} has no such output`;
    return sha256 && sha256 !== output.fileHash ? `its file is not the one in ${id}` : undefined;
  }

  /** An export imported under a new id would otherwise publish old work as fresh, and attested to. */
  private freshnessFault({ competitors }: Plan, entry: Entry): string | undefined {
    const { followedProtocol } = competitors.find(({ id }) => id === entry.competitor) ?? {};
    if (followedProtocol === undefined) return undefined;
    const id = this.seasonOfFile.get(`${slotOfEntry(entry)} ${entry.sha256}`);
    if (!id || entry.deviation) return undefined;
    return `its file is the one in ${id}: mark it "reusedFrom", or say why in its "deviation"`;
  }
}
