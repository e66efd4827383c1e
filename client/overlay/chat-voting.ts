import { ChatTally } from '../../shared/studio/chat-vote.ts';
import type { Scene } from '../../shared/studio/direction.ts';
import { TwitchChat } from './twitch-chat.ts';

/** Chat's votes, counted in this browser and sent nowhere. */
export class ChatVoting {
  joined = false;
  private chat: TwitchChat | undefined;
  private latest = { vote: '', tally: new ChatTally() };

  /** `takingVotes` gives the scene that a vote arriving now would count for. */
  constructor(private readonly takingVotes: () => Scene | undefined) {}

  /** Reads this channel from now on, or none. */
  tune(url: string | undefined, channel: string): void {
    if (this.chat?.url === url && this.chat?.channel === channel) return;
    this.chat?.close();
    this.chat = undefined;
    this.joined = false;
    if (!url || !channel) return;
    this.chat = new TwitchChat(url, channel, {
      onJoined: (joined) => (this.joined = joined),
      onMessage: (userId, text) => {
        const scene = this.takingVotes();
        if (scene) this.tallyOf(scene).count(userId, text);
      },
    });
  }

  tallyOf({ fightId, vote }: Scene): ChatTally {
    const name = `${fightId} ${vote?.opensAt}`;
    if (this.latest.vote !== name) this.latest = { vote: name, tally: new ChatTally() };
    return this.latest.tally;
  }
}
