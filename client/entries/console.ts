import '../design/design.ts';
import '../console/console-shell.ts';
import { connect } from '../console/connection.ts';

connect();
