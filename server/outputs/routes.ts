import { promisify } from 'node:util';
import express, { type Response } from 'express';
import { z } from 'zod';
import { batchAnswerSchema, longestBatch, unpackBatch } from '../../shared/outputs/batches.ts';
import type { Kind } from '../../shared/outputs/kinds.ts';
import { checkedFileSchema, hashSchema, kindSchema } from '../../shared/outputs/protocol.ts';
import { largestMb, MEGABYTE } from '../../shared/outputs/size.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { endTurn, sendInTurns } from '../platform/http/pacing.ts';
import { route, type Exchange, type Route } from '../platform/http/route.ts';
import type { Platform } from '../platform/platform.ts';
import { noSuchFile, type Download, type OutputFiles } from './files.ts';
import { libraryRoute } from './libraries/route.ts';
import { frameRoute } from './page/frame.ts';

/** Larger files are mostly pictures, which would cost a hub time and shrink no further. */
const COMPRESS_UP_TO = 4 * MEGABYTE;

/** A shared cache asks again each hour, so a file that is taken down leaves it. */
const LASTING = 'public, max-age=31536000, s-maxage=3600, immutable';

export const extensionSchema = z.string().regex(/^[a-z]{2,8}$/, 'must be a known ending');

export async function sendOutput(
  response: Response,
  { open, bytes, type }: Download,
  caching = LASTING,
) {
  endTurn(response);
  const content = await open();
  response.set({
    'Content-Type': type,
    'Content-Length': String(bytes),
    'Cache-Control': bytes > COMPRESS_UP_TO ? `${caching}, no-transform` : caching,
    // Opened by its own address, it has an opaque origin, and can neither run nor fetch anything.
    'Content-Security-Policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'",
  });
  await sendInTurns(response, content);
}

const largestBytes = ({ settings }: Platform, kind: Kind) =>
  largestMb(kind, settings.SEASON_GLB_MB) * MEGABYTE;

async function readUpload({ request, response }: Exchange, limit: number): Promise<Uint8Array> {
  await promisify(express.raw({ type: () => true, limit }))(request, response);
  return (request.body as Buffer | undefined) ?? Buffer.alloc(0);
}

/** Reads a request's body as a file of this kind, and gives it to `take`. */
async function takeUpload<Result>(
  platform: Platform,
  kind: Kind,
  exchange: Exchange,
  take: (original: Uint8Array) => Promise<Result>,
): Promise<Result> {
  return take(await readUpload(exchange, largestBytes(platform, kind))).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
    throw new Refusal(error.code, `This file ${error.message}.`);
  });
}

export function outputRoutes(
  platform: Platform,
  files: OutputFiles,
  isWithheld: (hash: string) => Promise<boolean>,
): Route[] {
  const upload = {
    method: 'post',
    access: 'admin',
    takesFile: true,
    answer: checkedFileSchema,
  } as const;
  const params = z.object({ kind: kindSchema });
  const batchRoute = (ending: string, method: 'storeBatch' | 'checkBatch', summary: string) =>
    route({
      ...upload,
      path: `/api/v1/admin/outputs/{kind}/${ending}`,
      summary,
      params,
      answer: batchAnswerSchema,
      async handle({ params: { kind }, ...exchange }) {
        const body = await readUpload(exchange, longestBatch(largestBytes(platform, kind)));
        return files[method](kind, unpackBatch(body));
      },
    });
  return [
    route({
      ...upload,
      path: '/api/v1/admin/outputs/{kind}',
      summary: 'Check and keep one output, sent as the body',
      status: 201,
      params,
      handle: ({ params: { kind }, ...exchange }) =>
        takeUpload(platform, kind, exchange, async (original) => {
          const { file, ...findings } = await files.store(kind, original);
          return { sha256: file.hash, ...findings };
        }),
    }),
    route({
      ...upload,
      path: '/api/v1/admin/outputs/{kind}/check',
      summary: 'Check one output, sent as the body, and keep nothing',
      params,
      handle: ({ params: { kind }, ...exchange }) =>
        takeUpload(platform, kind, exchange, (original) => files.check(kind, original)),
    }),
    batchRoute('batch', 'storeBatch', 'Check and keep several outputs, sent as the body'),
    batchRoute(
      'batch/check',
      'checkBatch',
      'Check several outputs, sent as the body, and keep nothing',
    ),
    route({
      method: 'get',
      path: '/data/outputs/{sha256}.{extension}',
      summary: "An original, or its voters' copy, by its hash",
      access: 'public',
      params: z.object({ sha256: hashSchema, extension: extensionSchema }),
      async handle({ params, response }) {
        if (await isWithheld(params.sha256)) throw noSuchFile();
        await sendOutput(response, await files.byHash(params.sha256));
      },
    }),
    libraryRoute(files.libraries),
    frameRoute,
  ];
}
