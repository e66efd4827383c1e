import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';
import { findProgram } from './find-program.ts';

/** A suite that skips, saying why, on a machine that lacks something. In CI it fails instead. */
export function describeUnless(missing, name, suite) {
  if (!missing) return describe(name, suite);
  describe(name, () => {
    it(`needs ${missing}`, ({ skip }) => {
      if (process.env.CI) throw new Error(`${missing} is missing.`);
      console.warn(`Skipping "${name}": ${missing} is missing.`);
      skip();
    });
  });
}

export function describeWith(programs, name, suite) {
  describeUnless(programs.filter((program) => !findProgram(program)).join(' and '), name, suite);
}

/** Other people's data, which is not part of this project. */
export const referenceData = (...path) => join(process.env.REFERENCE_DATA ?? '', ...path);

export function describeWithReferenceData(name, suite) {
  const present = process.env.REFERENCE_DATA && existsSync(referenceData());
  describeUnless(!present && 'the folder named by REFERENCE_DATA', name, suite);
}
