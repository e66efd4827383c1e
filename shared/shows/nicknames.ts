// What a nickname may be, and when two are alike.
import { holdsLink } from '../audience/prompt-rules.ts';
import { plainLineWithin } from '../platform/validate.ts';
import { LONGEST_NICKNAME, NAME_PARTS } from './names.ts';

/** Each change may go out to a whole audience. */
export const MOST_NICKNAME_CHANGES = 10;

/** Styled letters become plain ones, and marks that change the direction of text are dropped. */
export const tidyNickname = (typed: string) =>
  plainLineWithin(LONGEST_NICKNAME)(typed.normalize('NFKC'));

const EMOJI = String.raw`[\p{Extended_Pictographic}\p{Regional_Indicator}][\u{fe0f}\p{Emoji_Modifier}]?`;
/** Three marks serve any script. More would be drawn over the names above and below. */
const LETTER = String.raw`(?!\p{DI})\p{L}(?:(?!\p{DI})[\p{Mn}\p{Mc}]){0,3}`;
/** Emoji, Persian and the scripts of India need joiners. Anywhere else, one would only hide. */
const JOINER = [
  String.raw`(?<=${EMOJI})\u{200d}(?=${EMOJI})`,
  String.raw`(?<=[\p{sc=Arabic}\u{900}-\u{dff}])[\u{200c}\u{200d}](?=\p{L})`,
].join('|');
const VISIBLE = new RegExp(`^(?:${LETTER}|${EMOJI}|${JOINER}|[\\p{Nd} ._'’!?&·・-])+$`, 'u');

/** Each Latin letter, and then the digits and the Latin, Greek and Cyrillic letters that pass for it. */
const LOOK_ALIKES = new Map(
  'aαаɑ bβвь cсς dԁ eεе gɡ hнһ jј kκк li1ıιіӏ mμм nη o0οо pρр qԛ sѕ tτт vν wԝ xχх yυу zζ'
    .split(' ')
    .flatMap(([letter = '', ...alikes]) => alikes.map((alike) => [alike, letter] as const)),
);

/** Equal for names that an audience could take for each other, such as "Ada L." and "ADA_1". */
export function nicknameKey(name: string): string {
  const bare = name
    .normalize('NFKD')
    // These Greek capitals pass for other letters than their small forms do.
    .replaceAll('Η', 'H')
    .replaceAll('Ν', 'N')
    .toLowerCase()
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}])\p{M}+|[\p{P}\p{Z}\p{DI}]/gu, '');
  return [...bare].map((character) => LOOK_ALIKES.get(character) ?? character).join('');
}

const GENERATED = new RegExp(
  `^${NAME_PARTS.map((choices) => `(?:${choices.map(nicknameKey).join('|')})`).join('')}$`,
);

/** Why a tidied nickname cannot be taken, in words for the person who wrote it. */
export function nicknameProblem(name: string): string | undefined {
  const { length } = [...name];
  if (length > LONGEST_NICKNAME) {
    return `A nickname has at most ${LONGEST_NICKNAME} characters; this one has ${length}.`;
  }
  const key = nicknameKey(name);
  if (!key) return 'A nickname needs a letter, a digit or an emoji.';
  if (!VISIBLE.test(name)) {
    return "A nickname can have only letters, digits, emoji, spaces and . _ - ' ! ? &";
  }
  if (holdsLink(name)) return 'A nickname cannot contain a link.';
  return GENERATED.test(key) ? 'That looks like a generated name. Choose another.' : undefined;
}
