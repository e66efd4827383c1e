import type { Holder } from './holder.ts';

/** An opaque origin throws at the first touch of storage or cookies, which ends most small apps. */
export function keepStorage({ kept, keep }: Holder): void {
  // The limits are those of browsers.
  const LIMITS = { characters: 5 * 2 ** 20, cookies: 180, cookie: 4096 };

  for (const area of ['localStorage', 'sessionStorage'] as const) {
    const items = new Map(kept[area]);
    const sizeOf = (key: string, value = items.get(key)) =>
      value === undefined ? 0 : key.length + value.length;
    let size = [...items.keys()].reduce((sum, key) => sum + sizeOf(key), 0);
    function write(key: string, value?: string): true {
      const grown = size - sizeOf(key) + (value === undefined ? 0 : sizeOf(key, value));
      if (grown > LIMITS.characters)
        throw new DOMException(`Setting '${key}' exceeded the quota.`, 'QuotaExceededError');
      size = grown;
      if (value === undefined) items.delete(key);
      else items.set(key, value);
      keep(area, () => [...items]);
      return true;
    }
    const methods = {
      getItem: (key: unknown) => items.get(String(key)) ?? null,
      setItem: (key: unknown, value: unknown) => void write(String(key), String(value)),
      removeItem: (key: unknown) => void write(String(key)),
      clear: () => items.forEach((_, key) => write(key)),
      key: (at: number) => [...items.keys()][at] ?? null,
      get length() {
        return items.size;
      },
    };
    const storage = new Proxy(Object.setPrototypeOf(methods, Storage.prototype) as object, {
      get: (own, key: string): unknown => (key in own ? Reflect.get(own, key) : items.get(key)),
      set: (_, key, value) => write(String(key), String(value)),
      deleteProperty: (_, key) => write(String(key)),
      has: (own, key: string) => key in own || items.has(key),
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor: (_, key: string) =>
        items.has(key)
          ? { value: items.get(key), enumerable: true, writable: true, configurable: true }
          : undefined,
    });
    Object.defineProperty(window, area, { value: storage });
  }

  const cookies = new Map(kept.cookies);
  const living = () => [...cookies].filter(([, { ends }]) => ends > Date.now());
  Object.defineProperty(document, 'cookie', {
    get: () =>
      living()
        .map(([name, { value }]) => (name ? `${name}=${value}` : value))
        .join('; '),
    set(given: unknown) {
      const line = String(given);
      const pair = /^(?:([^=;]*)=)?([^;]*)/.exec(line);
      const [name, value] = [pair?.[1]?.trim() ?? '', pair?.[2]?.trim() ?? ''];
      if (name.length + value.length > LIMITS.cookie) return;
      const age = /;\s*max-age\s*=\s*(-?\d+)/i.exec(line)?.[1];
      const date = Date.parse(/;\s*expires\s*=([^;]*)/i.exec(line)?.[1] ?? '');
      const ends = age ? Date.now() + 1000 * Number(age) : date;
      cookies.set(name, { value, ends: Number.isFinite(ends) ? ends : Number.MAX_VALUE });
      const staying = new Map(living().slice(-LIMITS.cookies));
      for (const each of cookies.keys()) if (!staying.has(each)) cookies.delete(each);
      keep('cookies', living);
    },
  });
}
