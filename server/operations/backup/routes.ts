import { MINUTE } from '../../../shared/platform/time.ts';
import { route, type Route } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/platform.ts';
import { writeBackup } from './write.ts';
import { fileNameOf } from '../../../shared/platform/file-names.ts';

export const BACKUP_PATH = '/api/v1/admin/backup';

/** A download keeps erased rows aside, or holds a connection, so one that stalls is cut off. */
const STALLED_MS = 2 * MINUTE;

/** The only way into an embedded database while its server runs. */
export function backupRoutes(platform: Platform): Route[] {
  return [
    route({
      method: 'get',
      path: BACKUP_PATH,
      summary: 'Download a backup, which names the models in every fight',
      access: 'admin',
      logged: true,
      handle: ({ response }) => {
        response.setTimeout(STALLED_MS, () => response.destroy());
        response.attachment(fileNameOf(platform.settings.SITE_NAME, 'backup.jsonl.gz'));
        return writeBackup(platform, response);
      },
    }),
  ];
}
