import { parseFromString, resolve, type ParsedImportMap } from '@import-maps/resolve';

/** Gives the address that a browser would import for a name, or null where it would throw. */
export function importResolver(maps: string[], base: string) {
  const parsed = maps.flatMap((map): ParsedImportMap | [] => {
    try {
      return parseFromString(map, new URL(base));
    } catch {
      return [];
    }
  });
  return (name: string, from: string): URL | null => {
    try {
      const answers = [...parsed, {}].map((map) => resolve(name, map, new URL(from)));
      return (answers.find(({ matched }) => matched) ?? answers[0])?.resolvedImport ?? null;
    } catch {
      return null;
    }
  };
}
