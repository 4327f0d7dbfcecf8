// The reasons for a miss that several locators give.
import type { Target } from '@reprise/schema';
import { nearOf } from '../target/target.ts';
import { quote } from '../text/quote.ts';

export const NOT_THERE = 'it is not there';

export const noneNear = (target: Target, count: number): string =>
  `${count === 1 ? 'the only one is not' : `none of the ${count} is`} near ${nearOf(target).map(quote).join(' and ')}`;
