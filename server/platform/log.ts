import { pino, type DestinationStream, type Logger } from 'pino';
import type { Settings } from './settings.ts';

/** Database errors carry the row that failed, so only these fields of an error are logged. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  return {
    message: error.message,
    code: 'code' in error ? error.code : undefined,
    stack: error.stack,
  };
}

export function createLog(settings: Settings, destination?: DestinationStream): Logger {
  return pino(
    {
      level: settings.LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: describeError },
    },
    destination ?? process.stderr,
  );
}
