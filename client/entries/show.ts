import { html, render } from 'lit';
import { tidyCode } from '../../shared/shows/codes.ts';
import '../design/design.ts';
import { failed } from '../design/states.ts';
import { missingScript } from '../platform/api.ts';
import { arena } from '../platform/arena.ts';
import { codePage } from '../shows/code-form.ts';
import '../shows/phone/show-phone.ts';

const [first = '', second] = location.pathname.split('/').slice(2);
const code = tidyCode(first);

/** Phones are the many, so theirs is the only screen that comes with the page. */
async function screenAsked() {
  if (first === 'remote') {
    await import('../shows/remote/show-remote.ts');
    return html`<show-remote role="main"></show-remote>`;
  }
  if (second === 'screen') {
    await import('../shows/screen/big-screen.ts');
    return html`<big-screen role="main" .code=${code}></big-screen>`;
  }
  return code
    ? html`<show-phone role="main" .code=${code}></show-phone>`
    : html`<main>${codePage()}</main>`;
}

arena.connect({ duel: false, onStage: first === 'remote' || second === 'screen' });
void screenAsked()
  .catch(missingScript)
  .catch((error: unknown) => failed(error, () => location.reload()))
  .then((screen) => render(screen, document.body));
