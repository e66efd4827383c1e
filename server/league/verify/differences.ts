/** Far below what any page shows, and far above how two machines' arithmetic can differ. */
const TOLERANCE = 1e-5;

const isNested = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** One line for each value that a release states and a recount does not bear out. */
export function differences(path: string, stated: unknown, recounted: unknown): string[] {
  if (isNested(stated) && isNested(recounted)) {
    const keys = new Set([...Object.keys(stated), ...Object.keys(recounted)]);
    return [...keys].flatMap((key) => differences(`${path}.${key}`, stated[key], recounted[key]));
  }
  const numbers = typeof stated === 'number' && typeof recounted === 'number';
  if (numbers ? Math.abs(stated - recounted) <= TOLERANCE : stated === recounted) return [];
  const [given, found] = [stated, recounted].map(
    (each) => JSON.stringify(each)?.slice(0, 80) ?? 'nothing',
  );
  return [`${path} is ${given}, but the record gives ${found}`];
}
