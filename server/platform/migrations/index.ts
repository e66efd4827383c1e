import { duels } from './0001-duels.ts';
import { rulings } from './0002-rulings.ts';
import { seasons } from './0003-seasons.ts';
import { openData } from './0004-open-data.ts';
import { moderation } from './0005-moderation.ts';
import { signals } from './0006-signals.ts';
import { league } from './0007-league.ts';
import { streamers } from './0008-streamers.ts';
import { ratings } from './0009-ratings.ts';
import { undoing } from './0010-undoing.ts';
import { devices } from './0011-devices.ts';
import { promptsAndReveals } from './0012-prompts-and-reveals.ts';
import { fixedRecord } from './0013-fixed-record.ts';
import { providers } from './0014-providers.ts';
import { kinds } from './0015-kinds.ts';
import { agents } from './0016-agents.ts';
import { shows } from './0017-shows.ts';
import { pinnedPrompts } from './0018-pinned-prompts.ts';
import { networks } from './0019-networks.ts';
import { restores } from './0020-restores.ts';
import { prices } from './0021-prices.ts';
import { screening } from './0022-screening.ts';
import { hosting } from './0023-hosting.ts';
import { showPlayers } from './0024-show-players.ts';
import { repeats } from './0025-repeats.ts';
import { keyPeriods } from './0026-key-periods.ts';
import { takedowns } from './0027-takedowns.ts';
import { faithfulCopies } from './0028-faithful-copies.ts';
import { libraries } from './0029-libraries.ts';
import { timetable } from './0030-timetable.ts';
import { settings } from './0031-settings.ts';
import { announcements } from './0032-announcements.ts';
import { consoleTools } from './0033-console.ts';
import { chat } from './0034-chat.ts';
import { nicknames } from './0035-nicknames.ts';
import { notices } from './0036-notices.ts';

/** Applied in name order. A released migration is never edited: add another. */
export const MIGRATIONS: Record<string, string> = {
  '0001-duels': duels,
  '0002-rulings': rulings,
  '0003-seasons': seasons,
  '0004-open-data': openData,
  '0005-moderation': moderation,
  '0006-signals': signals,
  '0007-league': league,
  '0008-streamers': streamers,
  '0009-ratings': ratings,
  '0010-undoing': undoing,
  '0011-devices': devices,
  '0012-prompts-and-reveals': promptsAndReveals,
  '0013-fixed-record': fixedRecord,
  '0014-providers': providers,
  '0015-kinds': kinds,
  '0016-agents': agents,
  '0017-shows': shows,
  '0018-pinned-prompts': pinnedPrompts,
  '0019-networks': networks,
  '0020-restores': restores,
  '0021-prices': prices,
  '0022-screening': screening,
  '0023-hosting': hosting,
  '0024-show-players': showPlayers,
  '0025-repeats': repeats,
  '0026-key-periods': keyPeriods,
  '0027-takedowns': takedowns,
  '0028-faithful-copies': faithfulCopies,
  '0029-libraries': libraries,
  '0030-timetable': timetable,
  '0031-settings': settings,
  '0032-announcements': announcements,
  '0033-console': consoleTools,
  '0034-chat': chat,
  '0035-nicknames': nicknames,
  '0036-notices': notices,
};
