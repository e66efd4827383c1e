export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Far above any real file, and far below what overflows the stack of code that walks a value. */
export const MAX_JSON_DEPTH = 200;

export function nestsTooDeep(value: unknown, levelsLeft = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  if (levelsLeft === 0) return true;
  const inner: unknown[] = Array.isArray(value) ? value : Object.values(value);
  for (const each of inner) {
    if (typeof each === 'object' && nestsTooDeep(each, levelsLeft - 1)) return true;
  }
  return false;
}

/** Parses text as often as it was encoded. What is not JSON, or nests too deep, gives undefined. */
export function unwrapJson(value: unknown): unknown {
  let unwrapped = value;
  try {
    while (typeof unwrapped === 'string') unwrapped = JSON.parse(unwrapped);
    return nestsTooDeep(unwrapped) ? undefined : unwrapped;
  } catch {
    return undefined;
  }
}
