export const LONGEST_NICKNAME = 20;

const words = (text: string) => text.split(/\s+/);

const MANNERS = words(`Amber Bold Brave Breezy Bright Brisk Calm Clever Cosmic Curious Dapper Daring
  Eager Electric Fearless Fleet Gallant Gentle Golden Grand Happy Hardy Jolly Keen Lively Lucky
  Lunar Mellow Merry Mighty Misty Nimble Noble Plucky Polar Quick Quiet Radiant Rapid Silver Snowy
  Solar Spry Steady Sunny Swift Velvet Witty`);

const ANIMALS = words(`Alpaca Axolotl Badger Bison Capybara Cheetah Condor Crane Dolphin Falcon
  Finch Gazelle Gecko Hedgehog Heron Ibex Jaguar Kestrel Koala Lemur Llama Lynx Magpie Manatee
  Marmot Meerkat Moose Narwhal Newt Ocelot Octopus Orca Osprey Otter Owl Panda Pangolin Pelican
  Penguin Puffin Quokka Raven Robin Seal Tapir Toucan Walrus Wombat`);

/** Two digits would now and then spell something unwelcome. */
const DIGITS = [[...'123456789'], [...'0235']];

/** Names are stored by number, so these lists must never change. */
export const NAME_PARTS = [MANNERS, ANIMALS, ...DIGITS];

/** Nobody writes a generated name, so none can be foul. */
export function playerName(number: number): string {
  let rest = number;
  const [manner, animal, ...digits] = NAME_PARTS.map((choices) => {
    const choice = choices[rest % choices.length];
    rest = Math.floor(rest / choices.length);
    return choice;
  });
  return `${manner} ${animal} ${digits.join('')}`;
}

/** Only to check bundles of format 4, in which a name followed from the voter key. */
export function nameFromKey(voterKey: string): string {
  const part = (at: number) => parseInt(voterKey.slice(8 * at, 8 * at + 8), 16);
  return playerName(
    NAME_PARTS.reduceRight((number, { length }, at) => number * length + (part(at) % length), 0),
  );
}
