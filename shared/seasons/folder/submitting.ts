// Takes what was read of a folder to an arena. Nothing is sent to be kept until all of it is good.
import type { z } from 'zod';
import { lackBeside } from '../../outputs/beside.ts';
import { arenaFailure, failureOf, isArenaFailure, leftOut } from '../../outputs/failures.ts';
import { KINDS, type Kind } from '../../outputs/kinds.ts';
import type { CheckedFile } from '../../outputs/protocol.ts';
import { checkFileSize } from '../../outputs/size.ts';
import { Refusal } from '../../platform/errors.ts';
import { shortened } from '../../platform/text.ts';
import { mapInTurns } from '../../platform/turns.ts';
import { slotOfEntry, type Problem, type Submission } from '../manifest.ts';
import { kindOf, slotOf } from '../plan.ts';
import type { MaskedFiles, seasonContentsSchema, SeasonState } from '../protocol.ts';
import type { Draft, Reading } from './drafts.ts';
import { quotedList, refusalOf, type Folder } from './folder.ts';

export interface Courier {
  /** A request to the admin API: a GET if there is no body. */
  send: <Answer>(path: string, body?: object) => Promise<Answer>;
  /** A refusal reads on from the file's name. */
  check(kind: Kind, file: Uint8Array): Promise<CheckedFile>;
  atOnce: number;
  onStep(doing: string, done: number, total: number, file: string): void;
}

export interface SubmitOptions {
  dropStale?: boolean;
  sample?: boolean;
  /** Records a broken file as a failure, instead of refusing everything. */
  keepGoing?: boolean;
  /** Said after a refusal for broken files. */
  brokenAdvice?: string;
}

const UNMASK_ADVICE =
  'To leave a word as it is written, import again with --unmask WORD, or list it as "unmasked" in manifest.json.';

type Job = { kind: Kind; file: string };

export class Submitter {
  readonly warnings: Problem[] = [];
  /** To be said once, after the warnings. */
  advice?: string;
  private readonly hashes = new Map<string | undefined, string>();
  private readonly faults = new Map<string | undefined, string>();
  /** What is recorded in place of each file that is not sent. */
  private readonly failures = new Map<string | undefined, string>();

  constructor(
    private readonly folder: Folder,
    private readonly courier: Courier,
    private readonly options: SubmitOptions,
  ) {}

  /** Makes or changes each draft. One that is open already, just as it is here, is left alone. */
  async submit({ drafts, problems: found, warnings, unclaimed }: Reading): Promise<SeasonState[]> {
    const { send } = this.courier;
    const { seasons, maxGlbMb } = await send<{ seasons: SeasonState[]; maxGlbMb: number }>(
      '/seasons',
    );
    const jobs =
      unclaimed?.files.map((file) => ({ kind: unclaimed.kind, file })) ?? drafts.flatMap(jobsOf);
    await this.each('Checking', jobs, (job) => this.check(job, maxGlbMb));
    const faults = [...this.faults].map(([file = '', message]) => ({ file, message }));
    const problems = [...found, ...(this.options.keepGoing ? [] : faults)];
    const kept = faults.map(({ file, message }) => ({
      file,
      message: `${message}. It is recorded as a failure`,
    }));
    this.warnings.push(...warnings, ...(this.options.keepGoing ? kept : []));

    const plans: (SeasonState | Submission)[] = [];
    for (const draft of drafts) {
      const planned = await this.place(draft, seasons);
      if ('plan' in planned)
        problems.push(...(await send<{ problems: Problem[] }>('/seasons/check', planned)).problems);
      plans.push(planned);
    }
    const stoppedByFiles = faults.length > 0 && !this.options.keepGoing;
    if (problems.length > 0)
      throw refusalOf(problems, stoppedByFiles ? this.options.brokenAdvice : undefined);

    const wanted = plans.flatMap((each) => ('plan' in each ? jobsOf(each) : []));
    const distinct = new Map(
      wanted.map((job) => [`${job.kind} ${this.hashes.get(job.file)}`, job]),
    );
    await this.each('Uploading', [...distinct.values()], (job) => this.upload(job));
    const states: SeasonState[] = [];
    for (const each of plans) states.push('plan' in each ? await send('/seasons', each) : each);
    for (const each of plans) if ('plan' in each) await this.warnOfMasks(each);
    return states;
  }

  /** A mask can take an ordinary word for a name, so whoever brings the files should look. */
  private async warnOfMasks({ plan, outputs }: Submission): Promise<void> {
    if (!KINDS[kindOf(plan)].hasWords) return;
    const { files } = await this.courier.send<MaskedFiles>(`/seasons/${plan.id}/masked`);
    const namesByHash = new Map(files.map(({ sha256, names }) => [sha256, names]));
    if (files.length > 0) this.advice = UNMASK_ADVICE;
    for (const { file, sha256 = '' } of outputs) {
      const names = namesByHash.get(sha256);
      if (!file || !names) continue;
      const message = `has ${quotedList(names)} masked for voters, as a model's or its maker's name`;
      this.warnings.push({ file, message });
    }
  }

  private async check({ kind, file }: Job, maxGlbMb: number): Promise<void> {
    const found = this.folder.files.get(file);
    if (!found) return;
    try {
      checkFileSize(kind, found.size, maxGlbMb);
      const checked = await this.courier.check(kind, await found.read());
      const lack = await lackBeside(file, checked, (path) => this.folder.files.has(path));
      if (lack) this.failures.set(file, arenaFailure(lack));
      else this.hashes.set(file, checked.sha256);
      const warnings = lack ? [leftOut(lack)] : checked.warnings;
      this.warnings.push(...warnings.map((message) => ({ file, message })));
    } catch (error) {
      if (!(error instanceof Refusal) || !['invalid', 'too-large'].includes(error.code))
        throw error;
      this.faults.set(file, error.message);
      if (this.options.keepGoing) this.failures.set(file, failureOf(error, 'file'));
    }
  }

  /** The arena may find more than the check did, since only it fetches what a page needs. */
  private async upload({ kind, file }: Job): Promise<CheckedFile> {
    const bytes = await this.folder.files.get(file)?.read();
    const kept = await this.courier.send<CheckedFile>(`/outputs/${kind}`, bytes);
    for (const message of kept.warnings) {
      if (!this.warnings.some((said) => said.file === file && said.message === message))
        this.warnings.push({ file, message });
    }
    return kept;
  }

  /** The submission to send, or the season that it would repeat. */
  private async place({ plan, outputs: entries, unnamed }: Draft, seasons: SeasonState[]) {
    const { dropStale = false, sample } = this.options;
    const outputs = entries.map(({ file, ...entry }) => {
      const failure = this.failures.get(file);
      return failure
        ? { ...entry, failure: shortened(failure, 500) }
        : { ...entry, file, sha256: this.hashes.get(file) };
    });
    let last: SeasonState | undefined;
    for (let number = 1; ; number++) {
      const id = number === 1 ? plan.id : `${plan.id.slice(0, 58)}-${number}`;
      const submission: Submission = { plan: { ...plan, id }, outputs, dropStale, sample };
      const taken = seasons.find((season) => season.id === id);
      if (!taken) {
        if (last) this.warnings.push({ file: this.folder.name, message: newSeason(id, last) });
        return submission;
      }
      const mayStand = taken.status === 'open' || (unnamed && taken.status === 'draft');
      if (mayStand && (await this.repeats(submission))) return taken;
      if (!unnamed) return submission;
      last = taken;
    }
  }

  private async repeats({ plan, outputs }: Submission): Promise<boolean> {
    const held = await this.courier.send<z.infer<typeof seasonContentsSchema>>(
      `/seasons/${plan.id}`,
    );
    const hashes = new Map(held.outputs.map((output) => [slotOf(output), output.original?.sha256]));
    const isSame =
      JSON.stringify(held.plan) === JSON.stringify(plan) &&
      hashes.size === outputs.length &&
      outputs.every((entry) => hashes.get(slotOfEntry(entry)) === entry.sha256);
    if (!isSame) return false;
    // A library that could not be fetched last time may be there now. A draft then takes it in.
    const notShown = held.outputs.filter(({ failure }) => isArenaFailure(failure)).map(slotOf);
    const retried = outputs.filter((entry) => notShown.includes(slotOfEntry(entry)));
    const kept = await mapInTurns(jobsOf({ plan, outputs: retried }), this.courier.atOnce, (job) =>
      this.upload(job),
    );
    return held.status === 'draft' || kept.every(({ unshowable }) => unshowable);
  }

  /** A few at a time, so that memory does not grow with the folder. */
  private async each(
    doing: string,
    jobs: Job[],
    work: (job: Job) => Promise<unknown>,
  ): Promise<void> {
    await mapInTurns(jobs, this.courier.atOnce, (job, index) => {
      this.courier.onStep(doing, index + 1, jobs.length, job.file);
      return work(job);
    });
  }
}

const WHY_NOT = {
  draft: 'is a draft with other outputs or prompts',
  open: 'is open with other outputs or prompts, and keeps its votes',
  closed: 'has closed',
};

const newSeason = (id: string, taken: SeasonState) =>
  `becomes a new season, ${id}, since ${taken.id} ${WHY_NOT[taken.status]}`;

const jobsOf = ({ plan, outputs }: Draft): Job[] =>
  outputs.flatMap(({ file }) => (file ? { kind: kindOf(plan), file } : []));
