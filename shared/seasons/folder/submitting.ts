// Takes what was read of a folder to an arena. Nothing is sent to be kept until all of it is good.
import type { z } from 'zod';
import { asFault, BATCH, packBatch, type BatchAnswer, type Fault } from '../../outputs/batches.ts';
import { lackBeside } from '../../outputs/beside.ts';
import { arenaFailure, failureOf, isArenaFailure, leftOut } from '../../outputs/failures.ts';
import { KINDS, type Kind } from '../../outputs/kinds.ts';
import { checkFileSize } from '../../outputs/size.ts';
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
  check(kind: Kind, files: Uint8Array[]): Promise<BatchAnswer>;
  /** How many batches may be under way. */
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

/** A folder goes in at least so many batches, so that progress moves and every process has work. */
const LEAST_BATCHES = 40;

type Job = { kind: Kind; file: string };
type Batch = { kind: Kind; files: string[]; bytes: number };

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
    await this.each('Checking', jobs, (batch) => this.check(batch, maxGlbMb));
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
    await this.each('Uploading', [...distinct.values()], (batch) => this.upload(batch));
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

  private async check({ kind, files }: Batch, maxGlbMb: number): Promise<void> {
    const contents = new Map<string, Uint8Array>();
    for (const file of files) {
      const found = this.folder.files.get(file);
      if (!found) continue;
      try {
        checkFileSize(kind, found.size, maxGlbMb);
        contents.set(file, await found.read());
      } catch (error) {
        this.noteFault(file, asFault(error));
      }
    }
    if (contents.size === 0) return;
    const answer = await this.courier.check(kind, [...contents.values()]);
    for (const [file, checked] of paired([...contents.keys()], answer)) {
      if ('fault' in checked) {
        this.noteFault(file, checked);
        continue;
      }
      const lack = await lackBeside(file, checked, (path) => this.folder.files.has(path));
      if (lack) this.failures.set(file, arenaFailure(lack));
      else this.hashes.set(file, checked.sha256);
      const warnings = lack ? [leftOut(lack)] : checked.warnings;
      this.warnings.push(...warnings.map((message) => ({ file, message })));
    }
  }

  private noteFault(file: string, { code, fault }: Fault): void {
    this.faults.set(file, fault);
    if (this.options.keepGoing)
      this.failures.set(file, failureOf({ code, message: fault }, 'file'));
  }

  /**
   * The arena may find more than the check did, since only it fetches what a page needs.
   * Says whether voters can be shown any of the files.
   */
  private async upload({ kind, files }: Batch): Promise<boolean> {
    const read = async (file: string) =>
      (await this.folder.files.get(file)?.read()) ?? new Uint8Array();
    const body = packBatch(await Promise.all(files.map(read)));
    const answer = await this.courier.send<BatchAnswer>(`/outputs/${kind}/batch`, body);
    let isAnyShown = false;
    for (const [file, kept] of paired(files, answer)) {
      if ('fault' in kept) throw refusalOf([{ file, message: kept.fault }]);
      isAnyShown ||= !kept.unshowable;
      for (const message of kept.warnings) {
        if (!this.warnings.some((said) => said.file === file && said.message === message))
          this.warnings.push({ file, message });
      }
    }
    return isAnyShown;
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
    const batches = this.batchesOf(jobsOf({ plan, outputs: retried }));
    const shown = await mapInTurns(batches, this.courier.atOnce, (batch) => this.upload(batch));
    return held.status === 'draft' || !shown.includes(true);
  }

  private batchesOf(jobs: Job[]): Batch[] {
    const most = Math.min(BATCH.files, jobs.length / LEAST_BATCHES);
    const batches: Batch[] = [];
    for (const { kind, file } of jobs) {
      const bytes = this.folder.files.get(file)?.size ?? 0;
      const last = batches.at(-1);
      if (last?.kind === kind && last.files.length < most && last.bytes + bytes <= BATCH.bytes) {
        last.files.push(file);
        last.bytes += bytes;
      } else batches.push({ kind, files: [file], bytes });
    }
    return batches;
  }

  /** A few batches at a time, so that memory does not grow with the folder. */
  private async each(
    doing: string,
    jobs: Job[],
    work: (batch: Batch) => Promise<unknown>,
  ): Promise<void> {
    let begun = 0;
    await mapInTurns(this.batchesOf(jobs), this.courier.atOnce, (batch) => {
      for (const file of batch.files) this.courier.onStep(doing, ++begun, jobs.length, file);
      return work(batch);
    });
  }
}

/** Each file's name with what was said of it. */
const paired = (names: string[], { files }: BatchAnswer) =>
  files.map((said, at) => [names[at] ?? '', said] as const);

const WHY_NOT = {
  draft: 'is a draft with other outputs or prompts',
  open: 'is open with other outputs or prompts, and keeps its votes',
  closed: 'has closed',
};

const newSeason = (id: string, taken: SeasonState) =>
  `becomes a new season, ${id}, since ${taken.id} ${WHY_NOT[taken.status]}`;

const jobsOf = ({ plan, outputs }: Draft): Job[] =>
  outputs.flatMap(({ file }) => (file ? { kind: kindOf(plan), file } : []));
