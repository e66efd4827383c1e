// A vouched network's ballots are published under a key for each voter, so that `votes.csv` alone
// gives every weight.
const VOUCHED = 'vouched-';

export const vouchedKey = (networkKey: string, voterKey: string | null) =>
  `${VOUCHED}${networkKey}-${voterKey}`;

export const isVouched = (publishedKey: string) => publishedKey.startsWith(VOUCHED);

/** The network that a published key comes from, vouched for or not. */
export const networkOf = (publishedKey: string) =>
  isVouched(publishedKey) ? (publishedKey.split('-')[1] ?? '') : publishedKey;
