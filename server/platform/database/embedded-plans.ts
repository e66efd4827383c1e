// Most of a small query's time goes on reading and planning it, and PGlite's `query` does both afresh.
import { parse, protocol, type messages, type PGlite, type Results } from '@electric-sql/pglite';
import { LRUCache } from 'lru-cache';

const { serialize } = protocol;

const MOST_KEPT = 100;
/** A plan that suits one pick may not suit a batch, so longer parameters get a plan of their own. */
const MOST_CHARACTERS = 1000;
/** A table may have outgrown a plan that takes this long, and planning costs little beside it. */
const SLOW_MS = 5;
/** Any other statement may change a table, and so the columns that a kept one gives. */
const LEAVES_TABLES_ALONE =
  /^[\s(]*(?:select|insert|update|delete|with|begin|start|commit|rollback|checkpoint)\b/i;

interface Statement {
  name: string;
  /** Its parameters' types, and its columns. */
  description: messages.BackendMessage[];
}

/** Runs queries as prepared statements, for which PostgreSQL keeps a plan if one suits every run. */
export class KeptPlans {
  private readonly forgotten: string[] = [];
  private readonly kept = new LRUCache<string, Statement>({
    max: MOST_KEPT,
    dispose: ({ name }) => this.forgotten.push(name),
  });
  private prepared = 0;

  constructor(private readonly database: PGlite) {}

  async query(text: string, parameters: unknown[]): Promise<Results<unknown>> {
    const isPlain = LEAVES_TABLES_ALONE.test(text);
    if (!isPlain) this.kept.clear();
    if (!isPlain || lengthOf(parameters) > MOST_CHARACTERS)
      return this.database.query(text, parameters);
    const answers = await this.database.runExclusive(() =>
      this.run(text, parameters).finally(() => this.send(serialize.sync())),
    );
    return parse.parseResults(answers, this.database.parsers)[0] ?? { rows: [], fields: [] };
  }

  private async run(text: string, parameters: unknown[]) {
    const { name, description } = this.kept.get(text) ?? (await this.prepare(text));
    const types = parse.parseDescribeStatementResults(description);
    const values = parameters.map((value, index) => {
      const asText = this.database.serializers[types[index] ?? 0] ?? String;
      return value === null || value === undefined ? null : asText(value);
    });
    const began = performance.now();
    await this.send(serialize.bind({ statement: name, values })).catch((error: unknown) => {
      // A rollback may have changed the statement's columns, and it would then fail for ever.
      this.kept.delete(text);
      throw error;
    });
    const answers = await this.send(serialize.execute({}));
    if (performance.now() - began > SLOW_MS) this.kept.delete(text);
    return [...description, ...answers];
  }

  private async prepare(text: string): Promise<Statement> {
    for (const name of this.forgotten.splice(0))
      await this.send(serialize.close({ type: 'S', name }));
    const name = `kept_${this.prepared++}`;
    await this.send(serialize.parse({ name, text }));
    const statement = {
      name,
      description: await this.send(serialize.describe({ type: 'S', name })),
    };
    this.kept.set(text, statement);
    return statement;
  }

  /** One message at a time, since PGlite must not be given another after a crash. */
  private send(message: Uint8Array) {
    return this.database.execProtocolStream(message, { syncToFs: false });
  }
}

function lengthOf(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, part) => sum + 1 + lengthOf(part), 0);
  return typeof value === 'string' ? value.length : 1;
}
