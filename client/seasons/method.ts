import { html } from 'lit';
import { NETWORKS_FOR_CAP } from '../../shared/ballots/network-cap.ts';
import type { Kind } from '../../shared/outputs/kinds.ts';
import type { SeasonPage } from '../../shared/seasons/protocol.ts';
import { GLICKO2 } from '../../shared/ratings/glicko2-period.ts';
import { PROVISIONAL, SIGNIFICANCE, STABLE } from '../../shared/ratings/glicko2-places.ts';

const entering = ({ plan }: SeasonPage, contact: string | null) =>
  html`<section>
    <h2>Entering</h2>
    <p>
      A season fixes its prompts and its roster before the first vote.
      ${plan.kind ? '' : 'Any tool whose output Blender can use may enter, and entry is free.'} Each
      model of a family enters by itself, a product enters as that product, and a changed pipeline
      is a new entry.
      ${
        contact
          ? html`Requests and corrections go to <bdi>${contact}</bdi>.`
          : "Send requests and corrections to this arena's operator."
      }
    </p>
    ${plan.competitors.every(({ followedProtocol }) => followedProtocol !== undefined) ? '' : html`<p>This is the protocol. The operator has not attested that every competitor here followed it.</p>`}
    <ul>
      <li>Every tool gets the prompt word for word, on its default settings.</li>
      <li>
        It has one generation per prompt, each independent of the others, and nobody tidies it up.
      </li>
      <li>One retry is allowed, only after a crash, a timeout or an empty output.</li>
      <li>
        Poor outputs are shown like the rest. The output notes list failures and every known
        deviation.
      </li>
    </ul>
  </section>`;

const BLINDING = {
  glb: 'They stand at one size and under one light, with any lights, cameras and animation of their own left out. Slips in a file are mended, and their shapes and textures are unchanged.',
  image:
    'They are shown at one size, and written anew in one format, at up to 4,096 pixels a side.',
  drawing: 'Their comments, scripts and links are left out, and their makers’ names are masked.',
  page: 'They run with no network, on the arena’s own copies of the libraries, fonts and pictures that they name. Their makers’ names are masked.',
  text: 'Their reasoning is left out, their makers’ names are masked, and their links and pictures are shown as words.',
} as Partial<Record<Kind, string>>;

const voting = ({ kind }: SeasonPage) =>
  html`<section>
    <h2>Voting</h2>
    <p>
      You see two outputs of one prompt, on random sides. They are copies with names and metadata
      removed. ${BLINDING[kind]}
    </p>
    <p>
      Outputs that you have not seen named today come first. Among those, the draw favours
      competitors who have been seen least and who are close in rating. No matchup comes to you
      twice in a day. Ballots are checked for stuffing as in the duels, and every ruling is
      published.
    </p>
  </section>`;

const WEIGHTS = `Outputs never change, so no volatility is added: RD shrinks as votes come in, and is
  shown as ${GLICKO2.minRd} at the least. Once ${NETWORKS_FOR_CAP} networks have voted, one
  network's votes of a day weigh no more than a busy voter's, in all and on any one competitor,
  unless a moderator vouches for it.`;

const WEIGHTS_UNDER_DRIFT = `This season closed under an earlier rule. Every vote added volatility,
  so RD levelled off near 60, and the order of votes could move a rating by 30 to 50 points. The n
  votes on one matchup from one address and one kind of browser weighed √n together.`;

const rating = ({ title, plan, drift }: SeasonPage) =>
  html`<section>
    <h2>Rating</h2>
    <p>
      Ratings are Glicko-2. Everyone starts each season at ${GLICKO2.start.rating}, with a rating
      deviation (RD) of ${GLICKO2.start.rd}. Each counted vote, in stored order, updates its two
      competitors. A tie is half a win each. “Both bad” moves no rating, and is tallied against
      both. A vote for A or B is called decisive.
    </p>
    <p>${drift ? WEIGHTS_UNDER_DRIFT : WEIGHTS}</p>
    <ul>
      <li>
        <b>Provisional</b> takes ${PROVISIONAL.decisive} decisive votes and an RD of
        ${PROVISIONAL.rd} or less. Below that, a competitor has no place.
      </li>
      <li>
        <b>Stable</b> takes ${STABLE.decisive}, on at least ${100 * STABLE.promptShare}% of the
        prompts, and an RD within the season's limit: ${plan.stableRd} in <bdi>${title}</bdi>.
      </li>
      <li>
        <b>Places</b> go by the rating less twice the RD. Going down the table, a competitor shares
        the place above, as a technical draw, if a two-sided z-test gives p ≥ ${SIGNIFICANCE}
        against everyone who holds it.
      </li>
      <li><b>Categories</b> are rated afresh from their own votes alone.</li>
    </ul>
    <p>Closing a season freezes its ballots, standings and files for good.</p>
  </section>`;

const limits = html`<section>
  <h2>What a season cannot tell you</h2>
  <ul>
    <li>
      <b>It measures perceived quality only.</b> What looks good here may be wrong, or hard to use.
    </li>
    <li>
      <b>Paths differ.</b> An agent that inspects its work, a single script and a mesh generator do
      not have the same time or tools.
    </li>
    <li><b>Reused outputs are older work.</b> The tool may have changed since they were made.</li>
    <li>
      <b>One generation is one draw,</b> and the protocol rests on the operator's word for outputs
      made elsewhere.
    </li>
    <li>
      <b>A failure meets nobody,</b> so it costs no rating. The standings show each competitor's
      failures, and count apart any output that the arena could not show as it was made.
    </li>
    <li>
      <b>Outputs can be recognised,</b> by a tool's style or from an earlier vote or season. Names
      that are modelled or painted into one cannot be removed.
    </li>
    <li><b>Voters are whoever came.</b> Rented addresses on many networks pass for many people.</li>
  </ul>
</section>`;

export function methodPage(season: SeasonPage, contact: string | null) {
  return html`<div class="page narrow prose">
    <div class="page-head">
      <h1>How seasons work</h1>
      <p>
        Models and tools get the same prompts, and you judge what they made without knowing whose it
        is.
      </p>
    </div>
    ${entering(season, contact)} ${voting(season)} ${rating(season)} ${limits}
  </div>`;
}
