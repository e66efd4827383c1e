import { parseFromString, resolve, type ParsedImportMap } from '@import-maps/resolve';

/** As JSON with whole addresses. The parser prints its complaints, so a hub never runs it. */
export function readImportMaps(written: string[], base: string): string[] {
  return written.flatMap((map) => {
    try {
      return JSON.stringify(parseFromString(map, new URL(base)));
    } catch {
      return [];
    }
  });
}

/** Gives the address that a browser would import for a name, or null where it would throw. */
export function importResolver(maps: string[]) {
  const revive = (_key: string, value: unknown) =>
    typeof value === 'string' ? new URL(value) : value;
  const parsed = maps.map((map) => JSON.parse(map, revive) as ParsedImportMap);
  return (name: string, from: string): URL | null => {
    try {
      const answers = [...parsed, {}].map((map) => resolve(name, map, new URL(from)));
      return (answers.find(({ matched }) => matched) ?? answers[0])?.resolvedImport ?? null;
    } catch {
      return null;
    }
  };
}
