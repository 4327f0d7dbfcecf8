// Who may use the extension.
import { PROTOCOL_VERSION, Refusal } from './protocol.ts';

export interface Credentials {
  uid: number;
  token: string;
}

/** Takes as long for a near miss as for a far one, so that its timing tells nothing about the token. */
function isSameToken(given: string, token: string): boolean {
  let difference = given.length ^ token.length;
  for (let i = 0; i < token.length; i++) difference |= given.charCodeAt(i) ^ token.charCodeAt(i);
  return difference === 0;
}

/** Throws unless the caller is the session's user, knows the token, and speaks this version of the protocol. */
export function admit(own: Credentials, caller: { uid: number; token?: unknown; version?: unknown }): void {
  if (caller.uid !== own.uid) throw new Refusal('refused', "The extension serves only the session's own user");
  if (typeof caller.token !== 'string' || !isSameToken(caller.token, own.token))
    throw new Refusal('refused', 'The token is wrong');
  if (caller.version !== PROTOCOL_VERSION)
    throw new Refusal('outdated', 'The extension belongs to another version of Reprise');
}
