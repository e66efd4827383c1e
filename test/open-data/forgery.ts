import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitmentOf } from '../../shared/fights/commitment.ts';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { rateFights } from '../../shared/ratings/fights.ts';
import { scratchFolder } from '../support/storage.ts';

/** A copy of a downloaded duels chain, with what a dishonest operator could do to it. */
export class Forgery {
  folder = scratchFolder();

  constructor(original) {
    cpSync(original, this.folder, { recursive: true });
  }

  path = (number, name) => join(this.folder, 'duels', String(number), name);
  read = (number, name) => JSON.parse(readFileSync(this.path(number, name), 'utf8'));

  editJson(path, change) {
    const value = JSON.parse(readFileSync(path, 'utf8'));
    change(value);
    const text = `${JSON.stringify(value, null, 2)}\n`;
    writeFileSync(path, text);
    return text;
  }

  edit(number, name, change) {
    this.editJson(this.path(number, name), change);
    return this;
  }

  editVotes(number, change) {
    const path = this.path(number, 'votes.csv');
    const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
    writeFileSync(path, `${lines.flatMap(change).join('\n')}\n`);
    return this;
  }

  editBallot(number, receipt, change) {
    return this.editVotes(number, (line) =>
      line.includes(sha256Hex(receipt)) ? change(line) : line,
    );
  }

  /** Gives each side of a bundle's first fight the other's name, in every file. */
  swapNames(number, { recommit = false } = {}) {
    const swap = (fight) => {
      const { a, b } = fight.builds;
      [a.model, b.model] = [b.model, a.model];
      if (recommit) fight.commitment = commitmentOf({ ...fight, fightId: fight.id });
    };
    const { id, builds } = this.read(number, 'edition.json').fights[0];
    const [a, b] = [builds.a.model, builds.b.model];
    return this.edit(number, 'edition.json', ({ fights }) => swap(fights[0]))
      .edit(number, `fight-${id}.json`, swap)
      .editVotes(number, (line) => line.replace(`${a},${b}`, `${b},${a}`));
  }

  /** Keeps only the first bundle, with standings that follow from its stated picks. */
  startAfresh() {
    this.editJson(join(this.folder, 'index.json'), ({ chains }) => chains[0].bundles.splice(1));
    const tallies = this.read(1, 'edition.json').fights.map(({ id, builds: { a, b }, picks }) => ({
      id,
      competitors: { a: a.model, b: b.model },
      picks,
    }));
    return this.edit(1, 'standings.json', (file) => (file.standings = rateFights(tallies)));
  }

  /** Makes hashes and links right again, from the first bundle up to this one. */
  rehash(through = Infinity) {
    this.editJson(join(this.folder, 'index.json'), ({ chains: [{ bundles }] }) => {
      for (const [at, listed] of bundles.slice(0, through).entries()) {
        const manifest = this.editJson(this.path(listed.number, 'manifest.json'), (forged) => {
          forged.previous = bundles[at - 1]?.hash ?? null;
          for (const file of forged.files) {
            const bytes = readFileSync(this.path(listed.number, file.name));
            Object.assign(file, { bytes: bytes.length, sha256: sha256Hex(bytes) });
          }
        });
        listed.hash = sha256Hex(manifest);
      }
    });
    return this;
  }
}
