// What a submission must agree with in the seasons before it.
import { isDeepStrictEqual } from 'node:util';
import { slotOfEntry, type Entry } from '../../shared/seasons/manifest.ts';
import { slotOf, type Plan } from '../../shared/seasons/plan.ts';
import type { Database } from '../platform/database/database.ts';
import { outputsOf, type StoredOutput } from './output-store.ts';
import { listSeasons, type Season } from './season-store.ts';

const wording = ({ promptSet }: Plan) =>
  new Map(promptSet.prompts.map(({ id, text }) => [id, text]));

export class History {
  private constructor(
    private readonly seasons: Season[],
    private readonly reusable: Map<string, StoredOutput>,
  ) {}

  static async read(database: Database, entries: Entry[]): Promise<History> {
    const all = await listSeasons(database);
    const seasons = all.filter(({ status, sample }) => status !== 'draft' && !sample);
    const reusable = new Map<string, StoredOutput>();
    for (const id of new Set(entries.flatMap(({ reusedFrom }) => reusedFrom ?? []))) {
      for (const output of await outputsOf(database, id)) {
        if (output.fileHash) reusable.set(`${id}/${slotOf(output)}`, output);
      }
    }
    return new History(seasons, reusable);
  }

  planFaults(plan: Plan): string[] {
    const { version } = plan.promptSet;
    return this.seasons.flatMap(({ id, plan: earlier }) => {
      const faults = plan.competitors
        .filter((now) =>
          earlier.competitors.some((then) => then.id === now.id && then.path !== now.path),
        )
        .map((now) => `${now.id} took another path in ${id}: a changed pipeline needs a new id`);
      if (
        earlier.promptSet.version === version &&
        !isDeepStrictEqual(wording(earlier), wording(plan))
      ) {
        faults.push(`prompt set ${version} had other prompts in ${id}: give it a new version`);
      }
      return faults;
    });
  }

  reusedOutput(entry: Entry): StoredOutput | undefined {
    return this.reusable.get(`${entry.reusedFrom}/${slotOfEntry(entry)}`);
  }

  reuseFault(plan: Plan, entry: Entry): string | undefined {
    const { reusedFrom: id, sha256 } = entry;
    if (!id) return undefined;
    const season = this.seasons.find((each) => each.id === id);
    // Closing this one would publish the output by name while the other still took votes.
    if (season?.status !== 'closed') return `there is no closed season ${id} to reuse it from`;
    const { version } = season.plan.promptSet;
    if (version !== plan.promptSet.version) return `${id} had another prompt set, ${version}`;
    const output = this.reusedOutput(entry);
    if (!output) return `${id} has no such output`;
    return sha256 && sha256 !== output.fileHash ? `its file is not the one in ${id}` : undefined;
  }
}
