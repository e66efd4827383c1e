import { z } from 'zod';
import { webUrl, whole, type SettingsOf } from '../platform/settings.ts';

const nameList = z
  .string()
  .transform((list) => list.split(/[,，、]/).flatMap((name) => name.trim() || []))
  .pipe(
    z
      .array(z.string().regex(/^(?=.*\p{L}).{2,60}$/u, 'must hold names of 2 to 60 characters'))
      .max(500, 'must hold at most 500 names'),
  );

export const outputSettings = {
  SEASON_GLB_MB: whole(1, 500).default(64),
  MASKED_NAMES: nameList.default([]),
  LIBRARY_MIRROR: webUrl.optional(),
};

declare module '../platform/settings.ts' {
  interface Settings extends SettingsOf<typeof outputSettings> {}
}
