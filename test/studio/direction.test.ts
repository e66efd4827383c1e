import { expect, it } from 'vitest';
import { ChatTally } from '../../shared/studio/chat-vote.ts';
import { obey } from '../../shared/studio/commands.ts';
import { onAir, UNDIRECTED, votePhase } from '../../shared/studio/direction.ts';
import { overlayOptionsSchema } from '../../shared/studio/options.ts';

const at = (seconds) => Date.parse('2031-03-03T18:00:00Z') + seconds * 1000;
const card = (id, ...fightIds) => ({
  edition: { id, liveAt: new Date(at(0)).toISOString(), fights: fightIds.map((id) => ({ id })) },
  next: { revealAt: new Date(at(3600)).toISOString(), fights: [{ id: 'sealed' }] },
});
const TONIGHT = card('tonight', 'first', 'second');
const WITH_CHAT = { cue: null, options: { ...UNDIRECTED.options, channel: 'blockparty' } };
const shown = (direction, seconds, schedule = TONIGHT) =>
  onAir(direction, schedule, at(seconds)).fightId;

it('steps through the card, then the countdown, and gives the last minute to the countdown', () => {
  const seen = [0, 44, 45, 89, 90, 104, 105, 3480, 3541].map((time) => shown(UNDIRECTED, time));
  expect(seen).toEqual(['first', 'first', 'second', 'second', null, null, 'first', 'first', null]);
});

it('gives each chat vote its time, the stream delay, and a moment for the winner', () => {
  const phases = [0, 44, 45, 52, 53, 60, 61].map((time) => {
    const { fightId, vote } = onAir(WITH_CHAT, TONIGHT, at(time));
    return `${fightId} ${votePhase(vote, WITH_CHAT.options, at(time))}`;
  });
  expect(phases.join()).toBe(
    'first open,first open,first closing,first closing,first closed,first closed,second open',
  );
});

it('holds a scene until told to run, or until its fight closes or is pulled', () => {
  const held = obey(UNDIRECTED, { action: 'next' }, TONIGHT, at(5));
  expect([shown(held, 6), shown(held, 3590)]).toEqual(['second', 'second']);
  expect(shown(held, 6, card('tonight', 'first'))).toBe('first');
  expect(shown(held, 6, card('tomorrow', 'third', 'second'))).toBe('third');

  const running = obey(held, { action: 'run' }, TONIGHT, at(1000));
  expect(onAir(running, TONIGHT, at(1000))).toMatchObject({ fightId: 'first', playedAt: at(1000) });
  expect(shown(running, 1045)).toBe('second');
});

it('replays without disturbing the vote, and moves on blind', () => {
  let direction = WITH_CHAT;
  const give = (seconds, command) => {
    direction = obey(direction, command, TONIGHT, at(seconds));
    return onAir(direction, TONIGHT, at(seconds));
  };
  give(1, { action: 'open-vote' });
  give(2, { action: 'unblind', receipt: 'pick.first.a.commitment' });
  expect(give(3, { action: 'replay' })).toEqual({
    fightId: 'first',
    playedAt: at(3),
    vote: { opensAt: at(1), closesAt: null },
    unblinded: true,
  });
  give(4, { action: 'close-vote' });
  expect(give(5, { action: 'close-vote' }).vote.closesAt).toBe(at(4));
  expect(give(6, { action: 'next' })).toMatchObject({ vote: null, unblinded: false });
});

it.each([
  ['a', ['a', 'A', '1', '!a', '!1', ' a \u{E0000}', 'A \u034F', 'Ａ']],
  ['b', ['b', '2', '!B']],
  ['neither', ['a good one', 'ab', '12', '3', '!!a', '']],
])('reads these as a vote for %s', (side, messages) => {
  const tally = new ChatTally();
  messages.forEach((message, chatter) => tally.count(String(chatter), message));
  expect(tally.votes).toEqual({
    a: 0,
    b: 0,
    ...(side !== 'neither' && { [side]: messages.length }),
  });
});

it('takes a channel as people paste it, and nothing that could add a line to IRC', () => {
  const read = (channel) => overlayOptionsSchema.safeParse({ channel }).data?.channel;
  const pasted = [' Block_Party ', '#block_party', '@block_party', 'twitch.tv/Block_Party/videos'];
  pasted.push('https://www.twitch.tv/popout/block_party/chat?popout=');
  expect(new Set(pasted.map(read))).toEqual(new Set(['block_party']));
  expect(['a\r\nPART', 'a,#b', 'two words'].map(read)).toEqual([undefined, undefined, undefined]);
});
