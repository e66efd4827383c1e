import '../design/design.ts';
import '../site/site-shell.ts';
import { takeHandOver } from '../duels/picks/hand-over.ts';
import { arena } from '../platform/arena.ts';
import { offerInstalling } from '../site/installing.ts';

takeHandOver();
arena.connect();
offerInstalling();
