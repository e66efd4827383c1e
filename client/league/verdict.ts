import type { Match } from '../../shared/league/records.ts';
import type { Reason } from '../../shared/league/referee.ts';

const PREFIXES: Record<Reason, string> = {
  rules: '',
  'move-limit': 'Move limit: ',
  'illegal-move': 'Forfeit: ',
  crash: 'Crash: ',
  timeout: 'Timeout, so no result: ',
  'host-fault': 'A fault of the arena, so no result: ',
};

export const verdictOf = ({ reason, detail }: Pick<Match, 'reason' | 'detail'>) =>
  PREFIXES[reason] + detail;
