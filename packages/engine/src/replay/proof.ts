import { Proof } from '@reprise/schema';

export const strongest = (...proofs: Proof[]): Proof =>
  proofs.reduce((a, b) => (Proof.options.indexOf(b) > Proof.options.indexOf(a) ? b : a), 'none');

/** Whether more than a change of pixels was seen. */
export const isVerified = (proof: Proof): boolean => strongest(proof, 'screen') !== 'screen';
