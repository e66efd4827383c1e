import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import type { Message } from '../../shared/models/chat.ts';
import type { Provider } from '../../shared/models/providers.ts';
import { isRecord, unwrapJson } from '../../shared/platform/json.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { patientFetch } from '../platform/outgoing.ts';
import type { Settings } from '../platform/settings.ts';
import { providerError, ProviderError, unlisted } from './errors.ts';
import { DIALECTS, WANTS_COMPLETION_TOKENS, type Dialect } from './providers/dialects.ts';
import { keyOf } from './providers/store.ts';
import { fullCost, type Bill, type ReplyReader } from './reply-reader.ts';

/** Streams repeat their envelope around every token, so this is far above the text they carry. */
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
const LOOKUP_TIMEOUT_MS = 20 * SECOND;

export interface ChatRequest {
  model: string;
  messages: Message[];
  tools?: object[];
  max_tokens: number;
  reasoning?: { effort: string };
}

const generationSchema = z.object({
  data: z.object({
    total_cost: z.number().min(0),
    is_byok: z.boolean().nullish(),
    upstream_inference_cost: z.number().nullish(),
    native_tokens_prompt: z.int32().nullish(),
    native_tokens_completion: z.int32().nullish(),
  }),
});

function bodyOf({ max_tokens, messages, ...request }: ChatRequest, dialect: Dialect) {
  const withReasoning = (message: Message) =>
    message.role === 'assistant' ? { reasoning_content: '', ...message } : message;
  // Writing to the cache costs extra, which only a conversation of several turns earns back.
  const caches = request.tools && dialect.cachesOnRequest?.test(request.model);
  return {
    ...request,
    messages: dialect.demandsReasoning && request.tools ? messages.map(withReasoning) : messages,
    [dialect.completionTokens ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
    ...(caches && { cache_control: { type: 'ephemeral' } }),
    stream: true,
    stream_options: { include_usage: true },
  };
}

interface Lookup {
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Speaks to one provider, in its dialect. It never retries a failure by itself. */
export class ProviderClient {
  readonly dialect: Dialect;
  private readonly key: string;

  constructor(
    settings: Settings,
    readonly provider: Provider,
  ) {
    this.dialect = DIALECTS[provider.dialect];
    this.key = keyOf(provider, settings) ?? '';
  }

  /** Feeds the reply to the reader as it arrives, calling `onProgress` after each part. */
  async chat(
    request: ChatRequest,
    reader: ReplyReader,
    signal: AbortSignal,
    onProgress?: () => Promise<void>,
  ): Promise<void> {
    const post = (dialect: Dialect) =>
      this.send('/chat/completions', { signal, body: bodyOf(request, dialect) });
    const response = await post(this.dialect).catch((error: unknown) => {
      if (!WANTS_COMPLETION_TOKENS.test(String(error))) throw error;
      return post({ ...this.dialect, completionTokens: true });
    });
    const streamed = response.headers.get('content-type')?.includes('text/event-stream');
    let ended = !streamed;
    const events = createParser({
      onEvent: ({ data }) => {
        if (data.trim() === '[DONE]') ended = true;
        else if (data.trim() !== '') reader.read(this.parse(data));
      },
    });

    let whole = '';
    let size = 0;
    const decoder = new TextDecoder();
    for await (const bytes of response.body ?? []) {
      const text = decoder.decode(bytes as Uint8Array, { stream: true });
      size += text.length;
      if (size > MAX_REPLY_BYTES) throw new ProviderError('fatal', 'The reply is over 64 MiB.');
      if (streamed) events.feed(text);
      else whole += text;
      await onProgress?.();
      if (streamed && ended) break;
    }
    if (streamed) events.feed('\n\n');
    else reader.read(this.parse(whole));
    reader.check(ended);
  }

  /** The provider's own bill for a reply, if it has one yet. */
  async billFor(generationId: string): Promise<Bill | undefined> {
    const path = `/generation?id=${encodeURIComponent(generationId)}`;
    const parsed = generationSchema.safeParse(await this.get(path).catch(() => undefined));
    if (!parsed.success) return undefined;
    const { data } = parsed.data;
    return {
      inputTokens: data.native_tokens_prompt ?? null,
      outputTokens: data.native_tokens_completion ?? null,
      costUsd: fullCost(data.total_cost, data.is_byok, data.upstream_inference_cost),
    };
  }

  listModels(): Promise<unknown> {
    const { list } = this.dialect;
    return this.get(`/models${list?.query ?? ''}`, { headers: list?.headers(this.key) });
  }

  async get(path: string, lookup: Lookup = {}): Promise<unknown> {
    const signal = lookup.signal ?? AbortSignal.timeout(LOOKUP_TIMEOUT_MS);
    return this.parse(await (await this.send(path, { ...lookup, signal })).text());
  }

  private async send(path: string, { body, headers, signal }: Lookup) {
    const response = await patientFetch(this.provider.baseUrl + path, {
      method: body ? 'POST' : 'GET',
      headers: {
        'Content-Type': 'application/json',
        'X-Title': 'Blindpick',
        ...(headers ?? (this.key && { Authorization: `Bearer ${this.key}` })),
      },
      body: body && JSON.stringify(body),
      signal,
    });
    if (response.ok) return response;
    const answer = unlisted(unwrapJson(this.withoutKey(await response.text().catch(() => ''))));
    const error = isRecord(answer) ? (answer.error ?? answer) : response.statusText;
    throw providerError(error, response.status, response.headers.get('retry-after') ?? undefined);
  }

  private parse(text: string): unknown {
    const value = unwrapJson(this.withoutKey(text));
    if (value === undefined) throw new ProviderError('transient', 'The reply was not JSON.');
    return value;
  }

  /** Providers quote the key in some errors, and everything they send gets stored. */
  private withoutKey(text: string): string {
    const { key } = this;
    // Local servers take any short word for a key; replacing that would mangle their replies.
    return key.length < 8 ? text : text.replaceAll(key, '[key]');
  }
}

/** Whatever a call threw, as a provider's failure. Anything unnamed is trouble on the network. */
export function asProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const { message, cause } = error as Error;
  const detail = isRecord(cause) && typeof cause.code === 'string' ? cause.code : message;
  const kind = /^(ECONNREFUSED|ENOTFOUND|EHOSTUNREACH|ENETUNREACH)$/.test(detail)
    ? 'away'
    : 'transient';
  return new ProviderError(kind, `Could not reach the provider (${detail}).`);
}
