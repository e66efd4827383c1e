export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Parses text as JSON as often as it was encoded. Text that is not JSON gives undefined. */
export function unwrapJson(value: unknown): unknown {
  let unwrapped = value;
  try {
    while (typeof unwrapped === 'string') unwrapped = JSON.parse(unwrapped);
    return unwrapped;
  } catch {
    return undefined;
  }
}
