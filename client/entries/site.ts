import '../design/design.ts';
import '../site/site-shell.ts';
import { arena } from '../platform/arena.ts';

arena.connect();
